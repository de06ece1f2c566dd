// Demo plays Surefoot's scenes in a window, or runs, checks and times them
// without one. "demo help" lists the commands. The build tag headless leaves
// the window out.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
)

// Exit statuses.
const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
)

func main() {
	os.Exit(run(os.Args[1:], console{out: os.Stdout, log: os.Stderr, terminal: isTerminal(os.Stderr)}))
}

// console is where a command writes.
type console struct {
	out, log io.Writer
	terminal bool // log is one
	outputs  *outputs
}

// command is one word of the command line.
type command struct {
	name, operands, summary string
	least, most             int // operands
	// define adds the command's flags and returns what to do once they are read.
	define func(flags *flag.FlagSet, c console) func(operands []string) error
}

func commands() []command {
	const many = 1 << 30
	return []command{
		{"play", "[SCENE]", "walk through a scene in a window (the default command)", 0, 1, definePlay},
		{"shot", "SCENE --seconds S -o FILE.png", "run a scene and save a picture of it", 1, 1, defineShot},
		{"run", "SCENE --seconds S", "run a scene with no window and print its last trace line", 1, 1, defineRun},
		{"bench", "SCENE --seconds S", "time the same run", 1, 1, defineBench},
		{"serve", "SCENE", "run a scene for players who join it", 1, 1, defineServe},
		{"join", "SCENE --server A --code C", "play a scene on a server", 1, 1, defineJoin},
		{"check", "SCENE...", "report every mistake in scenes", 1, many, defineCheck},
		{"info", "SCENE", "print a scene's counts and bounds", 1, 1, defineInfo},
		{"list", "", "name the embedded scenes", 0, 0, defineList},
		{"new", "FILE [SCENE]", "write out an embedded scene to edit (default: minimal)", 1, 2, defineNew},
		{"schema", "", "print the JSON Schema of scene files", 0, 0, defineSchema},
	}
}

// usageError is a mistake on the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func run(arguments []string, c console) int {
	name, arguments := commandName(arguments)
	all := commands()
	i := slices.IndexFunc(all, func(known command) bool { return known.name == name })
	switch {
	case name == "help":
		printHelp(c.out, all)
		return exitDone
	case i < 0:
		fmt.Fprintf(c.log, "demo: unknown command %q; to open a scene, write `demo play SCENE`\n\n", name)
		printHelp(c.log, all)
		return exitUsage
	case all[i].define == nil:
		fmt.Fprintf(c.log, "demo: this build has no window, and so no command %q; `demo help` lists those that it has\n", name)
		return exitUsage
	}
	err := all[i].run(arguments, c)
	if _, wrong := errors.AsType[usageError](err); wrong {
		fmt.Fprintf(c.log, "demo %s: %s\nusage: %s (see `demo help %[1]s`)\n", name, files.Printable(err.Error()), all[i].usage())
		return exitUsage
	}
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			fmt.Fprintln(c.log, files.Printable(line))
		}
		return exitRefused
	}
	return exitDone
}

// commandName takes the command from the arguments. "help X" is "X --help".
func commandName(arguments []string) (name string, rest []string) {
	switch {
	case len(arguments) == 0:
		return "play", nil
	case slices.Contains([]string{"-h", "-help", "--help"}, arguments[0]):
		return "help", nil
	case arguments[0] == "help" && len(arguments) > 1:
		return arguments[1], []string{"--help"}
	case strings.HasPrefix(arguments[0], "-") || strings.HasSuffix(strings.ToLower(arguments[0]), ".json"):
		return "play", arguments
	}
	return arguments[0], arguments[1:]
}

func (cmd command) usage() string { return strings.TrimSpace("demo " + cmd.name + " " + cmd.operands) }

func (cmd command) run(arguments []string, c console) error {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	c.outputs = new(outputs)
	action := cmd.define(flags, c)
	operands, err := parseAnywhere(flags, arguments)
	switch {
	case errors.Is(err, flag.ErrHelp):
		cmd.printHelp(c.out, flags)
		return nil
	case err != nil:
		return usageError(err.Error())
	case len(operands) < cmd.least:
		return usageError(strings.TrimRight(strings.Fields(cmd.operands)[0], ".") + " is missing")
	case len(operands) > cmd.most:
		return usageError(fmt.Sprintf("%q is one argument too many", operands[cmd.most]))
	}
	return action(operands)
}

func printHelp(w io.Writer, all []command) {
	fmt.Fprint(w, "Surefoot's demo: character controllers for g3n.\n\n")
	for _, cmd := range all {
		if cmd.define != nil {
			fmt.Fprintf(w, "  %-41s %s\n", cmd.usage(), cmd.summary)
		}
	}
	fmt.Fprint(w, `
SCENE is a JSON file or the name of an embedded scene. Flags go before or after it;
"demo help COMMAND" lists them. Only play, shot and join need a display.
Exit status: 0 done, 1 a scene or a file was refused, 2 wrong usage.
`)
}

func (cmd command) printHelp(w io.Writer, flags *flag.FlagSet) {
	fmt.Fprintf(w, "%s\n  %s\n", cmd.usage(), cmd.summary)
	flags.VisitAll(func(f *flag.Flag) {
		value, meaning := flag.UnquoteUsage(f)
		dashes := "--"[:min(2, len(f.Name))]
		fmt.Fprintf(w, "    %-19s %s\n", dashes+f.Name+" "+value, meaning)
	})
}
