package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

// What a command needs to know that starts the client itself.

// StateFile is the client's .claude.json.
func (p Places) StateFile() string { return p.state }

// MemoryFolders are those outside its configuration that the client may make as it starts.
func (p *Project) MemoryFolders() (folders []string) {
	if chosen := p.option("autoMemoryDirectory").Value; chosen != "" {
		folders = append(folders, p.FromDir(chosen))
	}
	if agent := strings.ReplaceAll(p.option("agent").Value, ":", "-"); agent != "" {
		folders = append(folders, filepath.Join(p.Dir, ".claude", "agent-memory", agent), filepath.Join(p.Dir, ".claude", "agent-memory-local", agent))
	}
	return folders
}

// FromDir takes a path as the user writes it, in a prompt or a setting.
func (p Places) FromDir(path string) string { return p.resolve(p.Dir, path) }

// Variable is the value that a variable has for the client.
func (p *Project) Variable(name string) string { return p.variable(name).Value }

// KeyPosition finds a key that the client names as in "hooks.Stop.0.type", or the nearest thing to it in the file.
func KeyPosition(path, key string) Position {
	data, _ := ReadFile(path)
	doc, invalid := jsontree.Parse(path, data)
	if invalid != nil {
		return Position{File: path, Line: invalid.Line}
	}
	node := doc.Top()
	for name := range strings.SplitSeq(key, ".") {
		next := node.Get(name)
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(node.Items()) {
			next = node.Items()[i]
		}
		if !next.Exists() {
			break
		}
		node = next
	}
	return node.Position()
}

// ManagedSettings reads every file of managed settings, and fails unless it could.
func (p Places) ManagedSettings() (files []jsontree.Node, err error) {
	dropIns := filepath.Join(p.Managed, "managed-settings.d")
	if _, err := os.ReadDir(dropIns); errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	for _, path := range p.managedFiles() {
		data, err := ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
		}
		doc, invalid := jsontree.Parse(path, data)
		if invalid != nil {
			return nil, fmt.Errorf("%s: %w", path, invalid)
		}
		files = append(files, doc.Top())
	}
	return files, nil
}

func (p Places) managedFiles() []string {
	dropIns := slices.DeleteFunc(entriesOf(filepath.Join(p.Managed, "managed-settings.d")), func(path string) bool {
		return filepath.Ext(path) != ".json" || strings.HasPrefix(filepath.Base(path), ".")
	})
	return append([]string{filepath.Join(p.Managed, "managed-settings.json")}, dropIns...)
}
