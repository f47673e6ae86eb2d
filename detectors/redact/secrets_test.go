package redact

import (
	"strings"
	"testing"
)

// Fake secrets are put together at run time, so that no scanner takes this file for a leak.
const random = "q7Zk2Lm9" + "Xw4Rt8Bn" + "5Vc1Hy6J" + "d3Fs0GpA"

var githubToken = "ghp" + "_" + random

// In each case § stands for the secret.
var secretCases = []struct{ text, secret string }{
	{"key § used", "sk-" + "ant-api03-" + random + "-x_y"},
	{"§", "sk-" + random},
	{"§.", githubToken},
	{"/tmp/§/out.txt", githubToken},
	{"backup_§-old", githubToken},
	{"glued§", githubToken},
	{"notes-§", "sk-" + random},
	{`line\n§`, "hf" + "_" + random},
	{"鍵は§です", "AKIA" + "ABCDEFGH23456789"},
	{"§", "xoxb" + "-1234-5678-" + random},
	{"§", "AIza" + random + "abc"},
	{"§", "SG" + "." + random + "." + random},
	{"got §.", "eyJ" + "hbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxIn0." + random},
	{`curl -H "Authorization: Bearer §" x`, "abc"},
	{"authorization: Basic §", "dTpw"},
	{`{"Authorization": "token §"}`, "abc"},
	{"sent Bearer § twice", random},
	{"sent Basic § twice", "dXNlcjpwYXNzd2Q="},
	{"-H 'Cookie: §' next", "a=1; sid=2"},
	{"password=§ next", "hunter&2"},
	{"password: §", "swordfish"},
	{"PGPASSWORD=§ psql", "x"},
	{`{"token": "§", "n": 1}`, `two \" words`},
	{`{\"apiKey\":\"§\"}`, "abc"},
	{"export FOO_SECRET='§'", "a b"},
	{`password := "§"`, "abc"},
	{`'secret' => '§'`, "abc"},
	{`env["API_KEY"] = "§"`, "abc"},
	{"aws_secret_access_key = §", "wJal/" + random},
	{"X-Api-Key: §", "abc123"},
	{"DB_PASS=§", "abc"},
	{"STRIPE_KEY=§", random},
	{"SECRET_KEY_BASE=§", random},
	{`password="§`, "never closed"},
	{"login --password § --verbose", "abc"},
	{"login --api-key=§", "abc"},
	{"curl -s \\\n -u bob:§ https://example.com", "abc"},
	{"curl --user 'bob:§'", "a b"},
	{"mysql -uroot -p§ app", "abc"},
	{"sshpass -p § ssh host", "abc"},
	{"a\n§\nb", "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIE\n-----END RSA " + "PRIVATE KEY-----"},
	{"a §", "-----BEGIN OPENSSH " + "PRIVATE KEY-----\nb3Bl\nbnNz"},
	{"postgres://app:§@db:5432/app", "p@ss"},
	{"postgres://app:§@db/app", "pa/ss"},
	{"/home/dev/app/https:/bob:§@example.com/a.txt", "abc"},
	{"redis://:§@cache", "abc"},
	{"https://§@example.com/r.git", random},
	{"https://example.com/?a=1&access_token=§&b=2", "abc"},
	{"https://example.com/?sig=§", random + "%2Fb"},
	{"post https://hooks.slack.com/§ now", "services/T0/B0/" + random},
}

func TestSecretsAreMasked(t *testing.T) {
	for _, c := range secretCases {
		text, want := strings.Replace(c.text, "§", c.secret, 1), strings.Replace(c.text, "§", mask, 1)
		if got := Secrets(text); got != want {
			t.Errorf("Secrets(%q) = %q, want %q", text, got, want)
		}
	}
}

var cleanCases = []struct{ why, text string }{
	{"a path and a uuid", "/home/dev/.claude/projects/-home-dev-app/9c893abf-1b2c-4d5e-8f90-a1b2c3d4e5f6.jsonl:22"},
	{"a git hash", "commit 3f786850e387550fdab836ed7e6dc881de23001b"},
	{"a model", "us.anthropic.claude-sonnet-4-5-20250929-v1:0"},
	{"counts", "input_tokens: 5, max_tokens=4096, MAX_TOKEN_COUNT=5"},
	{"prose", "Unexpected token: expected a name. Bearer authentication and Basic examples"},
	{"a prefix inside a word", "task-3f786850e387550fdab836ed7e6dc881de23001b"},
	{"names that begin like tokens", "sk-learn-tutorial-for-beginners hf_hub_download_with_retries npm_config_cache_directory"},
	{"references", `TOKEN=$GITHUB_TOKEN password="${PASS}" --token <token> api_key = os.getenv("KEY")`},
	{"an empty value", "TOKEN= make test"},
	{"the shell's folder", "PWD=/home/dev/app"},
	{"a test result", "--- PASS: TestThingWithALongDescriptiveName (0.01s)"},
	{"a type", "password: string"},
	{"a Rust path", "token::Identifier123"},
	{"a file and line", "lexer/token:120"},
	{"where a secret is kept", "PASSWORD_FILE=/run/secrets/db TOKEN_URL=https://example.com/oauth"},
	{"flags without a value", "docker login --password-stdin registry; psql --no-password app"},
	{"a uid and gid", "docker run -u 1000:1000 -p 80:80 app"},
	{"mysql asks for the password", "mysql -u root -p app && find . -print"},
	{"folders with an @", "PATH=/bin:/opt:/opt/node@18/bin C:/Users/bob@corp"},
	{"a user alone", "ssh://git@example.com/app.git"},
	{"an @ in the path", "http://localhost:5173/@vite/client https://example.com/@scope/pkg"},
	{"a public block", "-----BEGIN CERTIFICATE-----\nMIIE"},
	{"Japanese", "トークン：設定を確認してください"},
}

func TestCleanTextIsLeftAloneWithoutAllocating(t *testing.T) {
	for _, c := range cleanCases {
		if got := Secrets(c.text); got != c.text {
			t.Errorf("%s: Secrets(%q) = %q", c.why, c.text, got)
		}
		if n := testing.AllocsPerRun(5, func() { Mask.Name(strings.TrimSuffix(c.text, "\nMIIE")) }); n > 0 {
			t.Errorf("%s: %v allocations", c.why, n)
		}
	}
}

func FuzzSecrets(f *testing.F) {
	for _, c := range secretCases {
		f.Add(strings.Replace(c.text, "§", c.secret, 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		once := Secrets(text)
		if twice := Secrets(once); twice != once {
			t.Errorf("%q became %q, then %q", text, once, twice)
		}
		if got := Secrets(text + " " + githubToken); strings.Contains(got, githubToken) {
			t.Errorf("%q hid the token after it: %q", text, got)
		}
	})
}

func BenchmarkSecrets(b *testing.B) {
	for name, text := range map[string]string{
		"path":     cleanCases[0].text,
		"prose":    "guard exited 1 and Write danger.txt ran anyway: repair the hook and add \"onFailure\": \"block\" to it.",
		"repeated": strings.Repeat("key=", 1<<16),
		"guessed":  strings.Repeat("Maple2031Qr:", 1<<14),
		"masked":   strings.Repeat("password Maple2031Qr ", 1<<14),
		"chain":    "password " + strings.Repeat("Maple2031Qr"+random[:12]+" ", 1<<14),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Secrets(text)
			}
		})
	}
}
