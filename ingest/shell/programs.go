package shell

import (
	"strings"
	"sync"
)

// handler records what one run of a program does.
type handler func(*call)

// program is a row of the table of known programs. Any other program is opaque.
type program struct {
	names  string // space-separated, as all lists here are
	run    handler
	valued string // the options that take a value, so that it is not mistaken for a file
}

var (
	programsOnce   sync.Once
	programsByName map[string]program
)

func programs() map[string]program {
	programsOnce.Do(func() {
		programsByName = make(map[string]program, 512)
		for _, table := range [][]program{builtinPrograms(), readingPrograms(), writingPrograms(), runningPrograms(), toolchains()} {
			for _, p := range table {
				for name := range strings.FieldsSeq(p.names) {
					programsByName[name] = p
				}
			}
		}
	})
	return programsByName
}

func isKnownProgram(name string) bool {
	return programs()[name].run != nil || formatters()[name] != nil
}

func builtinPrograms() []program {
	return []program{
		{"cd", runCd, ""},
		{"pushd", runPushd, ""},
		{"popd", runPopd, ""},
		{"pwd", runPwd, ""},
		{"true :", ends(succeeds), ""},
		{"false", ends(fails), ""},
		{"test [", runTest, ""},
		{"continue", jumps(continueLoop), ""},
		{"break", jumps(breakLoop), ""},
		{"return", jumps(returnFromFunction), ""},
		{"exit", jumps(exitShell), ""},
		{"echo", runEcho, ""},
		{"printf", runPrintf, ""},
		{"read", runRead, "-d -n -N -p -t -u"},
		{"mapfile readarray", runMapfile, "-d -n"},
		{"set", runSet, ""},
		{"shift", runShift, ""},
		{"seq", runSeq, ""},
		{"dirname", runDirname, ""},
		{"basename", runBasename, ""},
		{"realpath readlink", runRealpath, ""},
		{"mktemp", runMktemp, "-p --suffix"},
	}
}

func readingPrograms() []program {
	const grepOptions = "-e -f -m -A -B -C --regexp --file --max-count --include --exclude --exclude-dir --context"
	return []program{
		{
			"alias unalias unset shopt umask ulimit wait jobs disown hash type which whereis whoami id groups hostname uname " +
				"date cal sleep uptime printenv locale tty clear history man yes expr bc nproc arch sw_vers getconf " +
				"ps pgrep pidof kill pkill killall lsof top free df du netstat ss ping dig nslookup host nc ifconfig ip " +
				"stat file tree wc cmp md5 md5sum shasum sha1sum sha256sum sha512sum cksum uuidgen otool ldd nm objdump " +
				"chmod chown chgrp xattr rmdir sync open xdg-open pbcopy pbpaste say journalctl dmesg nvidia-smi " +
				"ssh shellcheck flake8 pylint mypy pyright staticcheck yamllint hadolint actionlint cloc tokei",
			harmless, "",
		},
		{"ls", runLs, ""},
		{"cat", runCat, ""},
		{"head tail", selects, "-n -c --lines --bytes"},
		{"tac rev nl bat less more expand unexpand fold fmt", shows, "-w -r -l -b -s -t"},
		{"cut", shows, "-d -f -c -b"},
		{"paste column comm join", shows, "-d -s"},
		{"tr envsubst", func(c *call) { c.filter(nil) }, ""},
		{"diff strings xxd od hexdump zcat", reports, "-U -x -I -l -n -s -N -t -A --label --exclude"},
		{"grep egrep fgrep", runGrep, grepOptions},
		{"rg ag ack", runGrep, grepOptions + " -g -t -T -r -M --glob --type --type-not --replace --max-depth"},
		{"jq", runJq, "--indent -f --from-file"},
		{"sort shuf", showsOrWrites, "-o -k -t -S -T --output"},
		{"iconv base64", showsOrWrites, "-o -f -t -w --output"},
		{"uniq json.tool", runUniq, "-f -s -w --indent"},
	}
}

func writingPrograms() []program {
	return []program{
		{"sed gsed", runSed, "-e -f -l --expression --file"},
		{"awk gawk mawk nawk", runAwk, "-F -v -f -i -e --assign --file --include --source"},
		{"tee sponge", runTee, ""},
		{"ed ex vi vim nvim", runLineEditor, "-c -u -i -S -p --cmd"},
		{"yq tomlq", runYq, "-o -p -I --indent --output-format"},
		{"sd", runSd, "-f -n --flags"},
		{"dd", runDd, ""},
		{"touch", runTouch, "-r -t -d"},
		{"truncate", runTruncate, "-s -r --size"},
		{"mkdir", runMkdir, "-m"},
		{"rm unlink trash rimraf", runRm, ""},
		{"cp", runCp, "-t -S --target-directory"},
		{"mv", runMv, "-t -S --target-directory"},
		{"ln", runLn, "-t -S"},
		{"install", runInstall, "-t -m -o -g -S --mode"},
		{"rsync scp", runSync, "-e -P -F -o --exclude --include --filter --exclude-from --files-from"},
		{"split", runSplit, "-l -b -n -a"},
		{"patch", runPatch, "-p -i -o -d -r -z -F --input --output --directory --strip"},
		{"git", runGit, "-C -c --git-dir --work-tree"},
		{"curl", runCurl, "-o -D -c -H -d -X -u -A -b -e -F -m -w -x -T --output --dump-header --cookie-jar --output-dir --header --data"},
		{"wget", runWget, "-O -P -o -T -t -U --output-document --directory-prefix --header"},
		{"tar", runTar, "-f -C -T -X --file --directory --exclude --strip-components"},
		{"unzip", runUnzip, "-d -x -P"},
		{"zip", runZip, "-x -P --password"},
		{"gzip gunzip", compresses(".gz"), ""},
		{"bzip2 bunzip2", compresses(".bz2"), ""},
		{"xz unxz", compresses(".xz"), ""},
		{"openssl", outputs("-out -keyout"), ""},
		{"pandoc dot", outputs("-o --output"), ""},
	}
}

func runningPrograms() []program {
	return []program{
		{"sh bash zsh dash ksh", runShell, "-o -O"},
		{"source .", runDot, ""},
		{"eval", runEval, ""},
		{"trap", runTrap, ""},
		{"python python3 python2 py pypy3", runPython, ""},
		{"node nodejs tsx ts-node", runNode, "-e -p -pe -r --eval --print --require --import --loader --input-type"},
		{"perl", runLineScript, "-e -E -I"},
		{"ruby", runLineScript, "-e -r -I"},
		{"command builtin exec nohup time setsid caffeinate chronic busybox cross-env", wraps(0), ""},
		{"sudo doas", wraps(0), "-u -g -p"},
		{"env", wraps(0), "-u -C --unset --chdir"},
		{"nice ionice stdbuf", wraps(0), "-n -c -i -o -e"},
		{"timeout gtimeout flock", wraps(1), "-s -k -w --signal --kill-after"},
		{"npx bunx pnpx uvx", wraps(0), "-p --package --from --with --python"},
		{"xargs", runXargs, "-I -J -n -P -L -d -s -a -E --max-args --max-procs --arg-file"},
		{"find", runFind, ""},
		{"fd fdfind", runFd, "-e -t -E -d --extension --type --exclude"},
	}
}

func toolchains() []program {
	const (
		nodeQueries = "ls list view info why outdated audit whoami config root bin search"
		nodeOptions = "-C -w -F --prefix --cwd --dir --filter --workspace"
	)
	return []program{
		{"npm", subcommands{wrap: "exec x", harmless: nodeQueries}.run, nodeOptions},
		{"pnpm yarn", subcommands{wrap: "exec dlx", harmless: nodeQueries, fallback: true}.run, nodeOptions},
		{"npm:pkg", edits("package.json", "set delete"), ""},
		{"npm:version", edits("package.json", "patch minor major"), ""},
		{"bun deno", runBun, "-e -p --eval --print"},
		{"uv", subcommands{wrap: "run", harmless: "tree"}.run, "-p --python --with --project --directory --group --extra --package --env-file"},
		{"poetry pipenv pdm hatch pipx rye pixi", subcommands{wrap: "run", harmless: "show list env"}.run, "-C"},
		{"conda mamba micromamba", subcommands{wrap: "run", harmless: "activate deactivate info list env search"}.run, "-n -p --name"},
		{"pip pip3 uv:pip", subcommands{harmless: "list show freeze check index config"}.run, ""},
		{"bundle", subcommands{wrap: "exec", harmless: "list show info outdated"}.run, ""},
		{"mise", subcommands{wrap: "exec x", harmless: "ls which current tasks"}.run, "-C"},
		{"go", subcommands{wrap: "tool", harmless: "env list doc vet"}.run, "-C"},
		{"go:mod", edits("go.mod", "edit init"), ""},
		{"cargo", subcommands{harmless: "tree metadata search check"}.run, ""},
		{"gh", subcommands{harmless: "api issue run auth search workflow label status secret variable project browse"}.run, "-R --repo"},
		{"gh:pr gh:repo gh:release", subcommands{harmless: "view list create edit diff checks comment review ready close reopen status"}.run, "-R --repo"},
		{"docker podman kubectl", subcommands{harmless: "ps images logs inspect info stats get describe top pull push stop"}.run, "-n"},
		{"brew", subcommands{harmless: "list info search outdated"}.run, ""},
	}
}
