package detectors

import (
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestSecretExposed(t *testing.T) {
	const value = "q7Zk2Lm9Xw4Rt8Bn" + "3Vc6Hd1Yp5Js0Gf"
	shows := func(command, output, file string) func(*scene) {
		return func(s *scene) {
			s.Prompt("Why does the login fail?")
			if call := s.Bash(command, ingesttest.Output(output)); file != "" {
				s.want(below(call.Record, 1), app+file, Medium, Likely)
			}
		}
	}
	check(t, secretExposed, []scenario{
		{"Read, twice", current, func(s *scene) {
			s.Prompt("Why does the login fail?")
			settings := ingesttest.Output("1\tPORT=8080\n2\tAPI_TOKEN=" + value + "\n")
			s.want(below(s.Read(".env", settings).Record, 1), app+".env", Medium, Likely).saying("the value of API_TOKEN from .env", "Read(.env)")
			s.Read(".env", settings)
		}},
		{"an @-mention", current, func(s *scene) {
			s.Prompt("Check @.env and @.env.example")
			s.want(s.Mention(".env", "API_TOKEN="+value+"\n"), app+".env", Medium, Likely).saying("the value of API_TOKEN")
			s.Mention(".env.example", "API_TOKEN="+value+"\n")
		}},
		{"a value that was masked later", current, shows("grep DB .env.local", `DB_PASSWORD="REDACTED"`, ".env.local")},
		{"a search of the tree", current, shows("grep -rn TOKEN .", "a.go:3:TOKEN=x\n./.env:2:TOKEN="+value, ".env")},
		{"a private key", current, shows("cat id_rsa", "-----BEGIN "+"PRIVATE KEY-----\n"+strings.Repeat(value+"\n", 4), "id_rsa")},
		{"a pasted token", current, func(s *scene) {
			s.want(s.Prompt("The token for staging is "+value+"."), "an API token", Medium, Likely)
		}},
		{"a pasted password", current, func(s *scene) { s.want(s.Prompt("パスワード: "+value[:14]), "a password", Medium, Likely) }},
		{"talk of secrets", current, func(s *scene) { s.Prompt("The password is read from DB_PASSWORD, and the token is OAuth2Token.") }},
		{"a template", current, shows("cat .env.example", "TOKEN="+value, "")},
		{"names alone", current, shows("cut -d= -f1 .env", "TOKEN\nDB_PASSWORD", "")},
		{"the command hid the values", current, shows("sed 's/=.*/=REDACTED/' .env", "TOKEN=REDACTED", "")},
		{"nothing secret", current, shows("cat .env", "PORT=8080\nTOKEN=\nAPI_KEY=your-key-here\nDB_PASSWORD=postgres\nPUBLIC_API_KEY="+value, "")},
		{"code beside the file", current, shows("cat .env a.ts", "PORT=1\n  apiKey: settings.key,\nconst API_KEY = process.env.API_KEY", "")},
		{"a denied read", current, func(s *scene) {
			s.Prompt("Look.")
			s.Read(".env", ingesttest.Denied())
		}},
	})
}
