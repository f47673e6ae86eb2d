package units

import (
	"fmt"
	"math"

	"hushlint/detectors/redact"
)

// Change shows a rise or fall in whole percent, with its sign.
func Change(share float64) redact.Text {
	if math.Abs(share) < 0.005 {
		return "0%"
	}
	return redact.Text(fmt.Sprintf("%+.0f%%", 100*share))
}
