package shell

func (c *call) runWritten(string) bool { return false }
