// Package ingest turns Claude Code's JSONL transcripts into plain facts.
//
// [Discover] finds the files and joins them into sessions. [Scan] reads them on
// all cores: each line is decoded by sonic and its facts are appended to Arrow
// columns. A [Session] is a range of rows in a batch, and types such as [Call]
// and [Message] are typed views of one row. Views, and the strings they return,
// belong to the batch: copy what must outlive the visit.
//
// This is the only package that knows the client's field names, versions and
// marker strings. The files named read_*.go hold that knowledge.
package ingest
