package redact

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Places where a password stands with no rule that knows the program or the format.
var passwordPlaces = []string{
	"7z a -p§ backup.7z data", `net use \\files\share /user:bob §`, `ConvertTo-SecureString "§" -AsPlainText -Force`,
	"nmcli dev wifi connect Office password §", "wpa_passphrase Office §", "sqlplus scott/§@orcl", `sql.Open("mysql", "app:§@tcp(db:3306)/app")`,
	"lftp -u bob,§ files.example.com", "rabbitmqctl add_user bob §", "ssh-keygen -t ed25519 -N § -f deploy", "openssl enc -aes-256-cbc -k § -in a",
	`DriverManager.getConnection(url, "root", "§")`, "log in as admin / § and look", "ID/PW: bob / §", "§ is the password for staging",
	"printf '%s' § | gpg --passphrase-fd 0", "user,password\nbob,§\n", `page.fill("#password", "§")`, "requirepass §",
	"I changed the password for the staging database to §.", "<input type=\"password\" value=\"§\">", "creds are bob:§",
	"初期パスワードを「§」に設定しました", "DBのパスは§", "§ がパスワードです", "数据库密码是§，请勿外传", "密碼：§", "口令为 §", "账号 admin 密码 §",
	"**パスワード**: §", "\"db_pass_2\" => \"§\"", "mysqladmin -u root password §", "- **Pass**: §", "echo § | kinit admin",
}

var passwords = []string{"Maple2031Qr", "hinoki77_x", "c0rrect9horse!", "Autumn@2031", "zR4t81Lw", "N0t$ecure1", "letmein99"}

func TestPasswordsNearAWordForSecretAreMasked(t *testing.T) {
	for _, place := range passwordPlaces {
		for _, secret := range passwords {
			text, want := strings.Replace(place, "§", secret, 1), strings.Replace(place, "§", mask, 1)
			if got := Secrets(text); got != want {
				t.Errorf("Secrets(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestRandomValuesAreMaskedWithNoWordNear(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	for _, c := range []struct {
		name   string
		encode func([]byte) string
		bytes  int
		missed int // at most, of 1000
	}{
		{"base64", base64.StdEncoding.EncodeToString, 30, 15},
		{"padded base64", base64.StdEncoding.EncodeToString, 32, 15},
		{"base64url", base64.RawURLEncoding.EncodeToString, 24, 10},
		{"short base64url", base64.RawURLEncoding.EncodeToString, 15, 50},
		{"base32", base32.StdEncoding.EncodeToString, 20, 30},
		{"hex", hex.EncodeToString, 16, 0},
	} {
		missed := 0
		for range 1000 {
			raw := make([]byte, c.bytes)
			_, _ = source.Read(raw) // it never fails
			if !strings.Contains(Secrets("try "+c.encode(raw)+" now"), mask) {
				missed++
			}
		}
		t.Logf("%s: %d of 1000 missed", c.name, missed)
		if missed > c.missed {
			t.Errorf("%s: more than %d missed", c.name, c.missed)
		}
	}
}

const (
	commit = "3f786850e387550fdab8" + "36ed7e6dc881de23001b"
	uuid   = "9c893abf-1b2c-4d5e-8f90-a1b2c3d4e5f6"
)

func TestSecretsThatLookHarmlessAreMaskedWhereASecretIsExpected(t *testing.T) {
	for _, c := range []struct{ text, secret string }{
		{"my token is §", commit},
		{"use the API key §.", uuid},
		{"令牌是§", uuid},
		{"https://node.example.com/v2/§", random},
		{"https://chat.example.com/api/webhooks/12345/§", random},
		{"https://flows.example.com/webhook/§", uuid},
		{"https://api.example.com/bot12345:§/send", random},
		{"https://example.com/cb?code=§&next=1", random},
		{"https://example.com/api/key/§/list", random},
		{"tracker login §", commit},
		{"the token for staging is §", commit},
		{"http -a bob:§ example.com", "Maple2031Qr"},
		{`send "password §\r"`, "Maple2031Qr"},
		{"the password for the database is §", "Maple_2031"},
		{"ALTER USER app PASSWORD '§';", "swordfish"},
		{"the password is §", "hunter2"},
		{"暗証番号は§です", "482916"},
		{"パスワード：§（仮）", "swordfish"},
		{"**Password:** §", "swordfish"},
		{"DB_PASSWORD_PROD=§ ./run", "swordfish"},
	} {
		text, want := strings.Replace(c.text, "§", c.secret, 1), strings.Replace(c.text, "§", mask, 1)
		if got := Secrets(text); got != want {
			t.Errorf("Secrets(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestHarmlessValuesStayEvenNearAWordForSecret(t *testing.T) {
	for _, value := range []string{
		"/tmp/" + random + "/out.txt", `C:\Users\bob\` + random, "dist/app-" + random + ".js", "~/.cache/" + random, "cache/" + random,
		"-private-var-folders-3p-d40r6905j7x7x53n8235y80000gn-T", "toolu_01" + random, "msg_bdrk_01" + random, "req_011" + random,
		"agent-a1b2c3d4e5f607182", "a1b2c3d4e5f607182", "a1b2c3d", "commit " + commit, "session id " + uuid, "01KPFPPE8DZ0XVCFHJWG6P0Z9P",
		"sha512-" + random + "==", "md5 " + commit[:32], "claude-haiku-4-5-20251001", "gpt-4o-mini", "mcp__" + commit[:32] + "__search",
		"https://docs.example.com/d/" + random + "/edit", "https://example.com/o/r/commit/" + commit, "https://example.com/?id=" + random,
		"redirect=https%3A%2F%2Fexample.com%2Fcb", "XMLHttpRequestV2ToJSONConverter", "TestOAuth2PKCEFlowRejectsS256Mismatch", "base64url",
		"pbkdf2_sha256", "Uint8Array", "utf8mb4_bin", "PROJ-1234", "v1.22.3-rc1", "vitest@^4", "bob42@example.com", "#6c5ce7", "2031-01-04T10:00:00Z",
		"report2031_final.pdf", "x86_64-linux", "10.0.0.12:5432", "$PASSWORD_2", "AWS_SECRET_ACCESS_KEY", "+%Y%m%d-%H%M%S",
		"php82-fpm", "getS3BucketV2Policy", "mkdir -p release2031", "token refresh in " + commit,
	} {
		for _, place := range []string{"see %s now", "the login with a password broke in the last %s"} {
			if text := fmt.Sprintf(place, value); Secrets(text) != text {
				t.Errorf("Secrets(%q) = %q", text, Secrets(text))
			}
		}
	}
}
