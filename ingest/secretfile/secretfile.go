// Package secretfile knows, by their names, the files that people keep credentials in.
package secretfile

import (
	"path"
	"slices"
	"strings"
)

// Is reports whether a slash-separated path names such a file, and not a template for one.
func Is(file string) bool {
	name := path.Base(file)
	switch name {
	case ".envrc", ".dev.vars", ".npmrc", ".pypirc", ".netrc", "_netrc", ".pgpass", ".my.cnf", ".git-credentials", ".secrets",
		"credentials", "credentials.json", ".credentials.json", "credentials.toml", "application_default_credentials.json",
		"secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml", "service-account.json", "serviceAccountKey.json",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519":
		return true
	case "config", "config.json", "hosts.yml":
		return slices.Contains([]string{".kube", ".docker", "gh"}, path.Base(path.Dir(file)))
	}
	switch path.Ext(name) {
	case ".env", ".pem", ".key", ".p8", ".tfvars":
		return !isTemplate(name)
	}
	return (strings.HasPrefix(name, ".env.") || strings.HasPrefix(name, ".env-")) && !isTemplate(name)
}

func isTemplate(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' }), func(word string) bool {
		switch word {
		case "example", "sample", "template", "tpl", "dist", "default", "defaults", "schema", "test", "ts", "js", "md":
			return true
		}
		return false
	})
}
