package script

type nodeKind uint8

// The comment on each kind lists its children.
const (
	unknownNode  nodeKind = iota
	stringNode            //
	numberNode            //
	nameNode              //
	moduleNode            //
	templateNode          // pieces
	listNode              // items
	dictNode              // pairs
	pairNode              // key, value
	keywordNode           // value of the argument named by text
	spreadNode            // list
	attrNode              // object
	indexNode             // object, key
	sliceNode             // object, start, end
	callNode              // function, arguments
	notNode               // operand
	binaryNode            // left, right
	assignNode            // target, value
	funcNode              // parameters, body
	globalNode            //
	regexpNode            //
	classNode             // body
	formatNode            // value, to be shown in the format named by text
	blockNode             // statements
	maybeNode             // body that may not run
	ifNode                // condition, then, else
	forNode               // target, items, body
	jumpNode              // value
)

// node is a piece of syntax. Any child may be nil.
type node struct {
	kind nodeKind
	text string
	kids []*node
}

func newNode(kind nodeKind, text string, kids ...*node) *node { return &node{kind, text, kids} }

func (n *node) is(kind nodeKind) bool { return n != nil && n.kind == kind }
