package detectors

// A firstSeen is a set of names, so that each is dealt with once.
type firstSeen map[string]bool

// add reports whether name is new.
func (s firstSeen) add(name string) bool {
	if s[name] {
		return false
	}
	s[name] = true
	return true
}
