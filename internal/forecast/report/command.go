package report

// Command is a launch plan as it is printed.
type Command struct {
	Line string
	// Notes say what must be filled in, or what the line cannot carry.
	Notes []string
	// Incomplete says that the line has a part to fill in.
	Incomplete bool
}
