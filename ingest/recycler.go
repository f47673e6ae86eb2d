package ingest

import "math/bits"

// A recycler is an Arrow allocator that builds each batch in the memory of the
// last, since fresh pages cost more than filling them. It serves one core.
type recycler struct {
	free [maxRecycledBits + 1][][]byte // by the power of two of their capacity
}

// maxRecycledBits leaves the buffers of a giant session to the garbage collector.
const maxRecycledBits = 22

func sizeClass(size int) int { return bits.Len(uint(max(size, 64) - 1)) }

func (r *recycler) Allocate(size int) []byte {
	class := sizeClass(size)
	if class > maxRecycledBits {
		return make([]byte, size)
	}
	last := len(r.free[class]) - 1
	if last < 0 {
		return make([]byte, size, 1<<class)
	}
	buffer := r.free[class][last]
	r.free[class] = r.free[class][:last]
	return buffer[:size]
}

func (r *recycler) Reallocate(size int, buffer []byte) []byte {
	if size <= cap(buffer) {
		return buffer[:size]
	}
	grown := r.Allocate(size)
	copy(grown, buffer)
	r.Free(buffer)
	return grown
}

// Free wipes the buffer, so a string kept past its batch is wrong at once, in every test.
func (r *recycler) Free(buffer []byte) {
	if class := sizeClass(cap(buffer)); class <= maxRecycledBits && cap(buffer) == 1<<class {
		clear(buffer[:cap(buffer)])
		r.free[class] = append(r.free[class], buffer)
	}
}
