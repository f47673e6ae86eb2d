package rollback

import (
	"io/fs"
	"time"
)

// Kind says what stands at a path.
type Kind uint8

// The kinds of file. A folder counts as absent, as it does for git.
const (
	Absent Kind = iota
	Regular
	Executable
	Link // the content is its target
)

// A File is what a path holds at one moment.
type File struct {
	Kind    Kind
	Content string
	Perm    fs.FileMode // 0 if it is not known
	Private bool        // if Perm is not known, only its owner should be able to read it
}

// Same reports whether git would see no difference between two files.
func (f File) Same(other File) bool { return f.Kind == other.Kind && f.Content == other.Content }

// A Found is a path as it is on disk now.
type Found struct {
	File
	Modified   time.Time
	BehindFile bool // a file or a link stands where one of its folders should be
}

// A Disk is the folder to restore. Its names are relative and slash-separated.
type Disk interface {
	// Read fails for a name that is not safe to write.
	Read(name string) (Found, error)
	// Obstacles lists the files that have to go before one can be written at name.
	Obstacles(name string) []string
}
