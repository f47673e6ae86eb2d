package probe

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hushlint/ingest/opening"
	"hushlint/ingest/settings"
)

// variables are environment variables, by name.
type variables map[string]string

// pins are the variables that keep the client from the user's API, proxy, login and collector. They are set both in the
// environment and with --settings, since the environment alone loses to any settings file.
func pins(api, proxy string) variables {
	pinned := variables{
		"ANTHROPIC_BASE_URL": "http://" + api, "ANTHROPIC_API_KEY": "hushlint-probe",
		"NO_PROXY": "127.0.0.1,localhost", "no_proxy": "127.0.0.1,localhost",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1", "CLAUDE_CODE_ENABLE_TELEMETRY": "0",
	}
	for _, name := range [...]string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"} {
		pinned[name], pinned[strings.ToLower(name)] = "http://"+proxy, "http://"+proxy
	}
	for _, name := range [...]string{
		"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_UNIX_SOCKET", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_SHELL_PREFIX",
		"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY", "CLAUDE_CODE_USE_MANTLE", "CLAUDE_CODE_USE_GATEWAY",
		"CLAUDE_CODE_USE_ANTHROPIC_AWS", "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD",
		"BETA_TRACING_ENDPOINT", "_CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL",
	} {
		pinned[name] = ""
	}
	return pinned
}

// overriddenBy names a pin to which settings give another meaning, or is empty.
func (v variables) overriddenBy(value func(name string) (string, bool)) string {
	for _, name := range slices.Sorted(maps.Keys(v)) {
		text, set := value(name)
		ours, theirs := settings.Option{Value: v[name]}, settings.Option{Value: text}
		bothOff := (ours.Off() || ours.Value == "") && (theirs.Off() || theirs.Value == "")
		if set && ours != theirs && !bothOff && (!ours.On() || !theirs.On()) {
			return name
		}
	}
	return ""
}

// withheld are the inherited variables that lead to the user's login, or out of the shadow.
var withheld = []string{
	"CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR", "CLAUDE_CODE_OAUTH_TOKEN_FILE_DESCRIPTOR", "CLAUDE_CODE_OAUTH_REFRESH_TOKEN",
	"CLAUDE_SECURESTORAGE_CONFIG_DIR", "ANTHROPIC_CONFIG_DIR", "ANTHROPIC_PROFILE", "CLAUDE_CODE_DEBUG_LOGS_DIR",
	"CLAUDECODE", // with which a client refuses to start inside another's session
}

// environment is the inherited one, made safe.
func (s *shadow) environment(inherited []string, pinned variables) []string {
	env := slices.DeleteFunc(inherited, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(withheld, name)
	})
	own := variables{"CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "1", "CLAUDE_CODE_MAX_RETRIES": "0"}
	// The redirect would otherwise drop the model, and in some clients turn tool search off, as a gateway does anyway.
	if model := s.project.Variable("ANTHROPIC_MODEL"); model != "" {
		own["ANTHROPIC_MODEL"] = model
	}
	if s.project.Variable("ENABLE_TOOL_SEARCH") == "" && s.project.Variable("ANTHROPIC_BASE_URL") == "" {
		own["ENABLE_TOOL_SEARCH"] = "true"
	}
	for _, set := range [...]variables{own, s.folders, pinned} {
		for name, value := range set {
			env = append(env, name+"="+value) // of a repeated name, the last counts
		}
	}
	return env
}

// checkProject refuses where merely starting the client could do harm.
func checkProject(project *settings.Project, consent settings.Consent) error {
	if !consent.Trusted {
		return refusef("you have not trusted %s, and the client would run its hooks and MCP servers unasked; "+
			"start `claude` there once and accept, or use `hushlint doctor`, which runs nothing", project.Dir)
	}
	if place := devicePolicy(); place != "" {
		return refusef("managed settings in %s could send the probe elsewhere, and cannot be checked; %s", place, useDoctor)
	}
	if moved := os.Getenv("CLAUDE_CODE_MANAGED_SETTINGS_PATH"); moved != "" {
		if err := checkPolicy(settings.Places{Managed: project.FromDir(moved)}); err != nil {
			return err
		}
	}
	return checkPolicy(project.Places)
}

func checkPolicy(places settings.Places) error {
	files, err := places.ManagedSettings()
	if err != nil {
		return refusef("cannot read the managed settings, which could send the probe elsewhere: %v", err)
	}
	for _, top := range files {
		name := pins("the mock", "the mock").overriddenBy(func(name string) (string, bool) {
			value := top.Get("env", name)
			return value.Text(), value.Exists()
		})
		for _, helper := range [...]string{"apiKeyHelper", "policyHelper", "policyHelpers"} {
			if value := top.Get(helper); value.Exists() && (!value.Is('"') || value.Text() != "") {
				name = helper
			}
		}
		if top.Get("sandbox", "enabled").Is('t') && runtime.GOOS == "linux" {
			return refusef("%s turns the sandbox on, which would leave files in the project; %s", top.Position().File, useDoctor)
		}
		if name != "" {
			return refusef("%s sets %s, and managed settings outrank the probe's, so the client could reach your API or collector; %s",
				top.Position().File, name, useDoctor)
		}
	}
	return nil
}

const useDoctor = "`hushlint doctor` checks the project without starting the client"

func findClient(name string) (string, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return "", refusef("cannot find the client %s: %v; name it with --client", name, errors.Unwrap(err))
	}
	return filepath.Abs(program) // it starts in another folder
}

// proveIsolation refuses unless the client says that the pins are in force. It returns the settings that the client rejected.
func proveIsolation(ctx context.Context, c *client, places settings.Places, pinned variables) ([]opening.Rejection, error) {
	started, err := ask[struct{ Account struct{ APIProvider string } }](ctx, c, "initialize")
	if err != nil {
		return nil, err
	}
	if provider := started.Account.APIProvider; provider != "" && provider != "firstParty" {
		return nil, refusef("the client would use %s and not the mock API, so no prompt was sent", provider)
	}
	type source struct{ Source string }
	// The answer holds the user's secrets, so no value of it is kept or shown.
	inForce, err := ask[struct {
		Effective struct{ Env variables }
		Sources   []source
		Errors    []struct{ File, Path, Message string }
	}](ctx, c, "get_settings")
	if err != nil {
		return nil, err
	}
	name := "ANTHROPIC_BASE_URL"
	if env := inForce.Effective.Env; env[name] == pinned[name] {
		name = pinned.overriddenBy(func(name string) (string, bool) { return env[name], true })
	}
	if name != "" {
		return nil, refusef("the client did not take the probe's %s, so no prompt was sent; a wrapper may drop --settings, "+
			"or managed settings outrank it", name)
	}
	sources := map[string]string{
		places.UserSettings(): "userSettings", places.LocalSettings(): "localSettings",
		filepath.Join(places.Dir, ".claude", "settings.json"): "projectSettings",
	}
	var rejections []opening.Rejection
	for _, e := range inForce.Errors {
		whole := sources[e.File] != "" && !slices.Contains(inForce.Sources, source{sources[e.File]})
		rejections = append(rejections, opening.Rejection{File: e.File, Key: e.Path, Reason: e.Message, Whole: whole})
	}
	return rejections, nil
}
