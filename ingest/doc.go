// Package ingest turns Claude Code's transcripts into plain facts.
//
// [Scan] reads the files that package source found, on all cores: package wire says
// what each record means, and the builders here append that to Arrow tables. A [Session]
// is a range of rows in a batch, and types such as [Call] and [Message] are typed views
// of one row. Views and their strings stay valid, but keep their batch in memory.
package ingest
