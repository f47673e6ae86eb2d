package secretfile

import (
	"strings"
	"testing"
)

func TestIs(t *testing.T) {
	for want, files := range map[bool]string{
		true:  ".env app/.env.production.local prod.env deploy/id_ed25519 tls/server.key /home/dev/.aws/credentials /home/dev/.kube/config",
		false: ".env.example sample.env .env.test .env.d.ts src/env.go id_ed25519.pub .git/config app/config.json credentials.go",
	} {
		for file := range strings.FieldsSeq(files) {
			if Is(file) != want {
				t.Errorf("Is(%q) = %t", file, !want)
			}
		}
	}
}
