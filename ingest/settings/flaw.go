package settings

// A Flaw is something that the client passes over, or takes otherwise than it was meant.
type Flaw struct {
	Position
	Kind    FlawKind
	Subject string // what it is about: a key, a rule, a file, a server
	Text    string // the user's words that are at fault
	Path    string // the file that it concerns, if that is not where it is
	Instead string // what was probably meant; may be empty
	Want    string // the client's rule, in hushlint's own words
}

// A FlawKind says what is wrong.
type FlawKind uint8

// Flaws of a settings file.
const (
	NotJSON      FlawKind = iota + 1
	VoidingValue          // the client ignores the whole file for it
	VoidingHook           // likewise
	DroppedValue          // only the value is ignored, as in managed settings
	DroppedHook           // only the entry is
	MisspeltKey
	MisplacedKey
	RepeatedKey // a later one replaces it
	UnreadFile  // the client never looks there
	HooksOff
	RulesOff // managed settings allow only their own permission rules
	NoSandbox
	SandboxNeeded // the client will not start
	PluginAbsent
	PluginOff // the project turns it on, and the local settings off

	// Of a permission rule, or of a hook's "if".
	MalformedRule
	JoinedRules
	MisspeltTool
	WrongFileTool // only Read and Edit rules take a path
	OneSlash

	// Of what triggers a hook.
	UnknownEvent
	MisspeltEvent
	MisspeltName
	ServerForTool
	SpaceForBar
	SpacedPattern
	RuleForMatcher
	InvalidPattern
	PatternMatchesNothing
	IfWithoutTool // on an event that is about no tool
	IfForOtherTool

	// Of what a hook or a server runs.
	MissingScript
	MissingProgram
	NotExecutable
	CarriageReturns
	UnsetVariable
	UnexpandedTilde
	UnquotedFolder
	UnclosedCommand
	RelativePath
	InputVariable
	InputArgument

	// Of how a guard denies.
	MisplacedDenial
	DrownedDenial
	NoEventName
	WrongDecision
	WrongExitCode
	OnlySaysNo
	HiddenExitCode

	// Of instructions, skills and agents.
	InstructionsOff
	Garbled
	LinkLeavesProject
	DanglingLink
	ScopeIgnored
	MisspeltField
	BrokenFrontMatter
	LateFrontMatter
	LongDescription
	MisnamedInstructions
	MisplacedSkill
	MisplacedAgent
	MissingField
	UnknownAgentTool
	ToolsIgnored
	PinOverridden

	// Of MCP servers.
	ServersNotJSON
	ServersElsewhere
	MisshapenServer
	LiteralVariable // it is unset, so the server gets its name
	VariableWithoutBraces
	TerminalOnlyVariable // it is set by a project's settings, which fill it only in the terminal
)
