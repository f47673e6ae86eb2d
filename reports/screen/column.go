package screen

import "hushlint/detectors/redact"

// Number is a column of numbers.
func Number(title redact.Text) Column { return Column{Title: title, Number: true} }

// Detail is a column of numbers that a narrow terminal can do without.
func Detail(title redact.Text) Column { return Column{Title: title, Number: true, Optional: true} }
