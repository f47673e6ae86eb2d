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
		for _, table := range [][]program{builtinPrograms(), readingPrograms(), writingPrograms()} {
			for _, p := range table {
				for name := range strings.FieldsSeq(p.names) {
					programsByName[name] = p
				}
			}
		}
	})
	return programsByName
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
		{"sort shuf", showsOrWrites("-o --output"), "-o -k -t -S -T --output"},
		{"iconv base64", showsOrWrites("-o --output"), "-o -f -t -w --output"},
		{"uniq", runUniq, "-f -s -w"},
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
		{"touch", creates(Write), "-r -t -d"},
		{"truncate fallocate", creates(Modify), "-s -r -l --size"},
		{"mkdir", runMkdir, "-m"},
		{"rm unlink trash rimraf", runRm, ""},
		{"cp", runCp, "-t -S --target-directory"},
		{"mv", runMv, "-t -S --target-directory"},
		{"ln", runLn, "-t -S"},
		{"install", runInstall, "-t -m -o -g -S --mode"},
		{"rsync scp", runSync, "-e -P -F -o --exclude --include --filter --exclude-from --files-from"},
	}
}
