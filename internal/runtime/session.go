package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/guard"
)

// Stage is how far a session has come. Done and Total count a download's bytes.
type Stage struct {
	Name        string
	Done, Total catalog.Bytes
}

// The names of the stages.
const (
	Starting    = "Starting"
	Downloading = "Downloading"
	Copying     = "Copying"
	Loading     = "Loading"
)

// Session gets one model running.
type Session struct {
	Launch
	On       Installation
	Computer Computer
	Yard     guard.Yard
	// Private, unless it is empty, is a folder in which a server of the session's own keeps its models.
	Private string
	// Progress may be nil. Patience is the longest wait with no progress: by default two minutes, and more for loading.
	Progress func(Stage)
	Patience time.Duration

	// Open sets Plan. Serve sets the rest, of which Ward is nil for a server that was running already.
	Plan    Plan
	Server  *Server
	Ward    *guard.Ward
	Name    string
	Loaded  Setup
	Slots   int
	ChatURL string
	// ChatHint says how to chat where there is no page for it.
	ChatHint string

	undo, rollback []func(context.Context)
	watchdog       *time.Timer
	last           Stage
	// loadLog is what the server had said once the model was loaded, which explains no later fault.
	loadLog string
	// elsewhere says that the ward's program only starts the server, and ends.
	elsewhere bool
}

var errHung = errors.New("hung")

// Open serves the model. After an error or a cancellation, nothing of it runs and no model is half made.
func (s *Session) Open(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s.Plan, s.Patience = s.On.Runtime.Plan(s.Launch), cmp.Or(s.Patience, 2*time.Minute)
	s.watchdog = time.AfterFunc(s.Patience, func() { cancel(errHung) })
	defer s.watchdog.Stop()
	s.Report(Stage{Name: Starting})
	err := s.On.Runtime.Serve(ctx, s)
	if err == nil {
		if s.Ward != nil {
			s.loadLog = s.Ward.Log()
		}
		return nil
	}
	if errors.Is(context.Cause(ctx), errHung) {
		err = &Fault{Hung, s.title(), "nothing happened while " + strings.ToLower(s.last.Name)}
	} else {
		err = cmp.Or(ctx.Err(), s.Explain(err))
	}
	s.undo = append(s.rollback, s.undo...)
	s.Close()
	return err
}

func (s *Session) title() string { return s.On.Runtime.ID().Facts().Title }

// Explain gives an error its cause, from the server's log too.
func (s *Session) Explain(err error) error {
	if errors.As(err, new(*Fault)) || errors.As(err, new(Refusal)) || errors.Is(err, context.Canceled) {
		return err
	}
	said, log := err.Error(), ""
	if errors.Is(err, ErrUnreachable) {
		said = "its server has ended" // and not the network
	}
	if s.Ward != nil {
		said, log = strings.TrimSuffix(said+", "+s.Ward.Status(), ", "), strings.TrimPrefix(s.Ward.Log(), s.loadLog)
	}
	return Diagnose(s.title(), said, log)
}

// Refusal is why a runtime cannot do what is asked of it as it is, with what to do.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Report tells of progress. One that repeats the last is none.
func (s *Session) Report(stage Stage) {
	if stage == s.last {
		return
	}
	wait := s.Patience
	if stage.Name == Loading {
		const slowDisk = 20 * catalog.GB // in two minutes
		wait += time.Duration(float64(wait) * 4 * float64(s.Summary.File) / float64(slowDisk))
	}
	s.last = stage
	s.watchdog.Reset(wait)
	if s.Progress != nil {
		s.Progress(stage)
	}
}

// OnClose has Close undo something on a server. OnFailure does so only where Open fails.
func (s *Session) OnClose(undo func(context.Context)) { s.undo = append(s.undo, undo) }

// OnFailure is described with OnClose.
func (s *Session) OnFailure(undo func(context.Context)) { s.rollback = append(s.rollback, undo) }

// Close unloads what the session loaded, and stops what it started.
func (s *Session) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for _, undo := range slices.Backward(s.undo) {
		undo(ctx)
	}
	s.undo = nil
	s.Ward.Stop()
}

// Environment is the computer's with the plan's variables, and then more.
func (s *Session) Environment(ctx context.Context, more ...string) ([]string, error) {
	env := slices.Clone(s.Computer.Environ)
	for _, v := range s.Plan.Env {
		value, err := s.Value(ctx, v)
		if err != nil {
			return nil, err
		}
		env = append(env, v.Name+"="+value)
	}
	return append(env, more...), nil
}

// Value carries out a variable's look-ups, as a shell would.
func (s *Session) Value(ctx context.Context, v Variable) (string, error) {
	var ids []string
	for _, l := range v.Lookups {
		program, found := s.Computer.FindProgram(l.Command[0]), 0
		if l.Command[0] == s.Plan.Steps[0].Program {
			program = s.On.Program
		}
		matches, id := regexp.MustCompile("(?i)"+l.Line), regexp.MustCompile(l.ID)
		for line := range strings.Lines(s.Computer.Output(ctx, program, l.Command[1:]...)) {
			if found < l.Count && matches.MatchString(line) {
				ids, found = append(ids, id.FindString(line)), found+1
			}
		}
		if found < l.Count {
			return "", Refusal(fmt.Sprintf("%s does not list the cards of the plan. Install a build for them, or give --backend", l.Command[0]))
		}
	}
	return cmp.Or(strings.Join(ids, ","), v.Value), nil
}

// StartServer has a guardian start a server on a free port of loopback, and waits until
// ready gives no error. It takes another port if that one is lost in the meantime.
func (s *Session) StartServer(ctx context.Context, task func(port string) guard.Task, ready func(*Client) error) (err error) {
	for range 3 {
		err = s.startOnce(ctx, task, ready)
		if fault, ok := errors.AsType[*Fault](err); !ok || fault.Kind != PortInUse {
			break
		}
		s.Ward.Stop()
	}
	return err
}

func (s *Session) startOnce(ctx context.Context, task func(port string) guard.Task, ready func(*Client) error) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := listener.Addr().String()
	_ = listener.Close()
	_, port, _ := net.SplitHostPort(address)
	own := task(port)
	s.elsewhere = own.Undo != nil
	s.Ward, err = s.Yard.Start(own)
	if err != nil {
		return err
	}
	client := newClient("http://"+address, "")
	err = Poll(ctx, func() (bool, error) {
		if status := s.Ward.Status(); status != "" && (!s.elsewhere || status != "exit status 0") {
			return false, s.Explain(errors.New("its server ended"))
		}
		return ready(client) == nil, nil
	})
	if err != nil {
		return err
	}
	s.Server, err = Finder{Runtimes: []Runtime{s.On.Runtime}}.connect(ctx, address, "")
	if err == nil {
		s.Server.Program.Runtime = s.On.Runtime.ID()
	}
	return err
}

// Poll asks five times a second, until the answer is yes or an error.
func Poll(ctx context.Context, done func() (bool, error)) error {
	for {
		if yes, err := done(); yes || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// Ended is closed if a server of the session's own ends, as far as that can be seen.
func (s *Session) Ended() <-chan struct{} {
	if s.Ward == nil || s.elsewhere {
		return nil
	}
	return s.Ward.Ended
}
