package redact

import (
	"strings"
	"testing"
)

func TestCredentialIsSureOrSilent(t *testing.T) {
	const header = "-----BEGIN " + "PRIVATE KEY-----"
	for text, want := range map[string]string{
		"use " + githubToken + " to push":                    apiToken,
		"AKIA" + "Q7ZK2LM9XW4RT8BN":                          apiToken,
		header + "\n" + strings.Repeat(random+"\n", 4):       privateKeyPEM,
		"https://hooks.slack.com/services/T0/B0/" + random:   webhookURL,
		"postgres://app:" + "Maple2031Qr@db.acme.io/app":     urlPassword,
		"CLIENT_SECRET=" + random:                            secretSetting,
		`{"apiKey": "` + commit + `"}`:                       secretSetting,
		"password=x, then " + githubToken:                    apiToken,
		"ghp" + "_" + strings.Repeat("x", 36):                "",
		"sk-" + "ant-api03-your-key-goes-here":               "",
		"AKIA" + "IOSFODNN7EXAMPLE":                          "",
		"it begins with " + header + " and so on":            "",
		header + " and " + random:                            "",
		"AIza" + random + "abc":                              "",
		"postgres://app:" + "Maple2031Qr@localhost:5432/app": "",
		"postgres://app:" + "password@db.acme.io/app":        "",
		"nextPageToken: " + random:                           "",
		"CACHE_KEY=" + random:                                "",
		"password: swordfish":                                "",
		"token = fetchAccessTokenFromKeychain":               "",
		random:                                               "",
	} {
		if got, found := Credential(text); got != want || found != (want != "") {
			t.Errorf("Credential(%q) = %q, %t, want %q", text, got, found, want)
		}
	}
}
