package cache

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"
	flatbuffers "github.com/google/flatbuffers/go"
)

// padding is how far it is from an offset to one where Arrow's widest numbers may lie.
func padding(offset int) int { return -offset & 7 }

// appendRecord adds an Arrow stream of one record, at the next aligned place.
func appendRecord(file *bytes.Buffer, record arrow.Record) error {
	file.Write(make([]byte, padding(file.Len())))
	stream := ipc.NewWriter(file, ipc.WithSchema(record.Schema()))
	return errors.Join(stream.Write(record), stream.Close())
}

// openRecord lays a record over what appendRecord added from an offset on. Arrow's
// own reader would copy every column twice, which is a third of a repeat run's work.
func openRecord(file []byte, offset int) (arrow.Record, error) {
	stream := file[offset+padding(offset):]
	reader, err := ipc.NewReader(bytes.NewReader(stream))
	if err != nil {
		return nil, err
	}
	_, stream = cutMessage(stream) // the schema, which has no body
	message, body := cutMessage(stream)

	// The places of these fields are fixed by the format's Message.fbs.
	const headerField, lengthField, buffersField, bufferBytes = 8, 4, 8, 16
	var batch flatbuffers.Table
	message.Union(&batch, flatbuffers.UOffsetT(message.Offset(headerField)))
	rows, next := batch.GetInt64Slot(lengthField, 0), batch.Vector(flatbuffers.UOffsetT(batch.Offset(buffersField)))

	var columns []arrow.Array
	for _, field := range reader.Schema().Fields() {
		buffers := make([]*memory.Buffer, len(field.Type.Layout().Buffers))
		for i := range buffers {
			from, length := batch.GetInt64(next), batch.GetInt64(next+8)
			buffers[i], next = memory.NewBufferBytes(body[from:from+length]), next+bufferBytes
		}
		columns = append(columns, array.MakeFromData(array.NewData(field.Type, int(rows), buffers, nil, array.UnknownNullCount, 0)))
	}
	return array.NewRecord(reader.Schema(), columns, rows), nil
}

// cutMessage takes a message's metadata off a stream. It follows a marker and its length, of four bytes each.
func cutMessage(stream []byte) (message flatbuffers.Table, rest []byte) {
	end := 8 + binary.LittleEndian.Uint32(stream[4:])
	return flatbuffers.Table{Bytes: stream[8:end], Pos: flatbuffers.GetUOffsetT(stream[8:])}, stream[end:]
}
