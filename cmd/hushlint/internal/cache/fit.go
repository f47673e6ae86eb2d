package cache

import (
	"reflect"
	"slices"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/ingest"
)

// fitToKeep reports whether an entry has no text that a report would mask, and would come back whole.
func fitToKeep(e Entry) bool {
	last := "" // most texts repeat the one before
	for text := range e.ResponseTexts() {
		if text != last && !plainName(text) {
			return false
		}
		last = text
	}
	return !slices.ContainsFunc(realPaths(e.Source), func(path string) bool { return !plainName(path) }) &&
		fit(reflect.ValueOf(e.Plain()), plainName) && fit(reflect.ValueOf(e.Checked), plainQuote)
}

// Reports mask ids and the like as names, and all else more eagerly.
func plainName(s string) bool  { return string(redact.Mask.Name(s)) == s }
func plainQuote(s string) bool { return string(redact.Mask.Block(s)) == s }

// fit looks at a whole value, so that a field which is added later can neither leak nor be lost.
func fit(v reflect.Value, plain func(string) bool) bool {
	switch v.Kind() {
	case reflect.String:
		return v.Len() == 0 || v.Type() == reflect.TypeFor[redact.Text]() || plain(v.String())
	case reflect.Pointer:
		return v.IsNil() || fit(v.Elem(), plain)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if !fit(v.Index(i), plain) {
				return false
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			if !fit(key, plain) || !fit(value, plain) {
				return false
			}
		}
	case reflect.Struct:
		return fieldsFit(v, plain)
	case reflect.Interface, reflect.Func, reflect.Chan:
		return v.IsNil()
	}
	return true
}

func fieldsFit(v reflect.Value, plain func(string) bool) bool {
	switch v.Type() {
	case reflect.TypeFor[time.Time]():
		return true
	case reflect.TypeFor[ingest.Position](), reflect.TypeFor[ingest.Spot](), reflect.TypeFor[detectors.IDs]():
		plain = plainName
	}
	for i := range v.NumField() { //nolint:modernize // Fields would also build a description of each, which is slow
		field := v.Field(i)
		if lost := !field.CanInterface(); lost && !field.IsZero() || !lost && !fit(field, plain) { // gob passes over what is not exported
			return false
		}
	}
	return true
}
