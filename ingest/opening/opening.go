package opening

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"hushlint/ingest/search/phrase"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// A Kind is what sort of thing a piece is.
type Kind uint8

// The kinds.
const (
	Instructions Kind = iota
	Import
	Rule
	Memory
	Skill
	Agent
	ServerText
	ServerTool
	HookText
	Mention
	Client // the client's own text
)

func (k Kind) String() string {
	return [...]string{"instructions", "import", "rule", "memory", "skill", "agent", "mcp-server", "mcp-tool", "hook", "mention", "client"}[k]
}

// IsFile reports whether a piece of this kind is named by its path.
func (k Kind) IsFile() bool { return k <= Memory || k == Mention }

// A Piece is a part of the request that has one source.
type Piece struct {
	Kind       Kind
	Name       string
	Text       string // empty for the client's own
	Characters int
	Cut        bool
	Loss       string            // what was cut, if the client says
	Origin     settings.Position // where to change it
}

// Garbled reports whether the client met bytes that are not UTF-8. A lone replacement mark may have been meant.
func (p Piece) Garbled() bool { return strings.Count(p.Text, string(utf8.RuneError)) > 1 }

// IsToolOf reports whether the piece describes a tool of an MCP server.
func (p Piece) IsToolOf(server string) bool {
	return wire.ServerOf(p.Name) == wire.ServerKey(server)
}

// An Opening is a recording, with its request taken apart.
type Opening struct {
	*Recording
	Pieces     []Piece // largest first
	Characters int     // of the whole request's text
	// Unplaced is what the client has loaded and the request names, but in a form that is not known.
	Unplaced []Piece

	text  string // all that the model can read
	index map[key]Piece
}

// Read takes a recording's request apart. The model of the project says what to look for and where it came from, never whether it arrived.
func Read(r *Recording, project *settings.Project) (*Opening, error) {
	var body request
	if json.Unmarshal(r.Request, &body) != nil { // the error may quote the request
		return nil, errors.New("the client's request has an unknown form; update hushlint")
	}
	o := &Opening{Recording: r}
	s := newSplitter(r, project)
	blocks := slices.Clone(body.System)
	for _, message := range body.Messages {
		blocks = append(blocks, message.Content...)
	}
	for _, block := range blocks {
		s.split(block)
		o.Characters += count(block)
	}
	s.close(false)
	o.Pieces, o.text = s.pieces, strings.Join(blocks, "\n")
	for i, p := range o.Pieces {
		o.Pieces[i].Cut = p.Cut || p.Kind == Mention && strings.Contains(o.text, p.Name+" was too large and has been truncated")
	}
	o.addHooks()
	o.Unplaced = s.unplaced(o.text)
	o.addClientText(count(strings.Join(body.System, "")))
	o.addTools(body.Tools)
	o.trace(project)
	slices.SortStableFunc(o.Pieces, func(a, b Piece) int { return cmp.Compare(b.Characters, a.Characters) })
	return o, nil
}

// addHooks finds each hook's output by its text. Of a long one the client sends only the start.
func (o *Opening) addHooks() {
	const enoughToTell = 200 // bytes
	for _, hook := range o.Hooks {
		at := strings.Index(o.text, hook.Text[:min(len(hook.Text), enoughToTell)])
		if hook.Failed || hook.Text == "" || at < 0 {
			continue
		}
		sent, n := o.text[at:], 0
		for n < min(len(sent), len(hook.Text)) && sent[n] == hook.Text[n] {
			n++
		}
		o.Pieces = append(o.Pieces, Piece{Kind: HookText, Name: hook.Name, Text: sent[:n], Characters: count(sent[:n]), Cut: n < len(hook.Text)})
	}
}

// addClientText accounts for the text that no piece holds.
func (o *Opening) addClientText(systemPrompt int) {
	rest := o.Characters - systemPrompt
	for _, p := range o.Pieces {
		rest -= p.Characters
	}
	o.Pieces = append(o.Pieces,
		Piece{Kind: Client, Name: "system prompt", Characters: systemPrompt},
		Piece{Kind: Client, Name: "all other text", Characters: max(rest, 0)})
}

// addTools counts each tool's description and schema. A deferred tool is not shown to the model until it searches.
func (o *Opening) addTools(tools []tool) {
	builtIn := Piece{Kind: Client, Name: "built-in tools"}
	var texts []string
	for _, t := range slices.DeleteFunc(tools, func(t tool) bool { return t.Deferred }) {
		text := t.Description + string(t.Schema)
		texts = append(texts, text)
		o.Characters += count(text)
		if kept, cut := wire.CutShort(t.Description); wire.ServerOf(t.Name) != "" {
			o.Pieces = append(o.Pieces, Piece{Kind: ServerTool, Name: t.Name, Text: kept, Characters: count(text), Cut: cut})
		} else {
			builtIn.Characters += count(text)
		}
	}
	o.Pieces, o.text = append(o.Pieces, builtIn), o.text+"\n"+strings.Join(texts, "\n")
}

// Sought says whether a phrase arrived, and in which pieces.
type Sought struct {
	Text  string
	Found bool
	In    []Piece
}

// Seek looks for the phrase that was made of text.
func (o *Opening) Seek(text string, wanted *phrase.Phrase) Sought {
	s := Sought{Text: text}
	// A piece has lost the marks that the client puts before each line, so a phrase may run over several.
	for _, p := range o.Pieces {
		if _, _, found := wanted.Find(p.Text); found {
			s.In = append(s.In, p)
		}
	}
	_, _, s.Found = wanted.Find(o.text)
	s.Found = s.Found || len(s.In) > 0
	return s
}

func count(text string) int { return utf8.RuneCountInString(text) }

// A request is the part of a call to the Messages API that the model reads.
type request struct {
	System   content
	Messages []struct{ Content content }
	Tools    []tool
}

type tool struct {
	Name, Description string
	Schema            json.RawMessage `json:"input_schema"`
	Deferred          bool            `json:"defer_loading"`
}

// content is the text of each block, where a string stands for one block.
type content []string

func (c *content) UnmarshalJSON(data []byte) error {
	blocks := make([]struct{ Text string }, 1)
	if json.Unmarshal(data, &blocks[0].Text) != nil {
		if err := json.Unmarshal(data, &blocks); err != nil {
			return err
		}
	}
	for _, block := range blocks {
		*c = append(*c, block.Text)
	}
	return nil
}
