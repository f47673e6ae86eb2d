package shell

import (
	"fmt"
	"strings"
	"testing"
)

func TestASecretIsNoFileName(t *testing.T) {
	for command, isFile := range map[string]bool{
		"mysql -uroot -pXk9>hunter2 db":      false,
		"export DB_PASSWORD=ab1>hunter2":     false,
		"PGPASSWORD=ab1>hunter2 psql":        false,
		"psql --password=q1>>hunter2":        false,
		"curl -u bob:q1>hunter2 example.com": false,
		"rsync -a --password hunter2 a b":    false,
		"echo a>hunter2":                     true,
		"echo A=1>hunter2.env":               true,
		"ls -l >hunter2":                     true,
	} {
		if got := fmt.Sprint(analyze(t, command, project).Changes); strings.Contains(got, "hunter2") != isFile {
			t.Errorf("%s changes %s", command, got)
		}
	}
}
