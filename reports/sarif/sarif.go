// Package sarif writes doctor's findings in SARIF 2.1.0, which code hosts show on a pull request.
package sarif

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/reports"
)

type (
	log struct {
		Schema  string `json:"$schema"`
		Version string `json:"version"`
		Runs    []run  `json:"runs"`
	}
	run struct {
		Tool struct {
			Driver driver `json:"driver"`
		} `json:"tool"`
		Invocations []invocation `json:"invocations"`
		Results     []result     `json:"results"`
	}
	driver struct {
		Name    string `json:"name"`
		Version string `json:"version,omitempty"`
		Rules   []rule `json:"rules"`
	}
	rule struct {
		ID      string  `json:"id"`
		Short   message `json:"shortDescription"`
		Full    message `json:"fullDescription"`
		Help    message `json:"help"`
		Default struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	invocation struct {
		Successful    bool           `json:"executionSuccessful"`
		Notifications []notification `json:"toolExecutionNotifications,omitempty"`
	}
	notification struct {
		Level   string  `json:"level"`
		Message message `json:"message"`
	}
	result struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      message           `json:"message"`
		Locations    []location        `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	location struct {
		Physical struct {
			Artifact artifact `json:"artifactLocation"`
			Region   struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	artifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	message struct {
		Text redact.Text `json:"text"`
	}
)

// Write writes the report as one run of this version of hushlint.
func Write(w io.Writer, checkup *reports.Checkup, version string) error {
	r := run{Invocations: []invocation{{Successful: true}}, Results: []result{}}
	r.Tool.Driver = driver{Name: "hushlint", Version: version, Rules: []rule{}}
	for _, note := range checkup.Notes() {
		r.Invocations[0].Notifications = append(r.Invocations[0].Notifications, notification{"note", plain(note)})
	}
	var checks []*detectors.Detector
	for _, f := range checkup.New {
		check := f.Source.Detector
		if !slices.Contains(checks, check) {
			checks, r.Tool.Driver.Rules = append(checks, check), append(r.Tool.Driver.Rules, newRule(check))
		}
		var at location
		at.Physical.Artifact, at.Physical.Region.StartLine = locate(string(f.File), string(checkup.Root)), max(f.Line, 1)
		r.Results = append(r.Results, result{
			RuleID: check.Name, RuleIndex: slices.Index(checks, check), Level: level(f.Source.Severity, f.Source.Confidence),
			Message: plain(f.Subject + ": " + f.Message + ".\nFix: " + f.Fix), Locations: []location{at},
			Fingerprints: map[string]string{"hushlint/v1": f.ID},
		})
	}
	return reports.WriteJSON(w, log{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []run{r}})
}

func newRule(check *detectors.Detector) rule {
	r := rule{ID: check.Name, Short: plain(check.Title), Full: plain(check.Signal), Help: plain(check.Fix)}
	r.Default.Level = level(check.Severity, detectors.Certain)
	return r
}

// plain keeps "[text](url)" in a project's files from becoming a link.
func plain(text redact.Text) message {
	return message{redact.Replace(text, "](", `\](`)}
}

func level(severity detectors.Severity, confidence detectors.Confidence) string {
	switch {
	case confidence == detectors.Possible || severity < detectors.Medium:
		return "note"
	case severity == detectors.Medium:
		return "warning"
	}
	return "error"
}

// locate spells a file from the top of the checkout, which is how a host finds it, or else whole.
func locate(file, root string) artifact {
	if rel, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(rel) {
		return artifact{(&url.URL{Path: filepath.ToSlash(rel)}).String(), "%SRCROOT%"}
	}
	return artifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()}
}
