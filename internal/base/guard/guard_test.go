package guard

import (
	"net"
	"os"
	"os/exec"
	"testing"
	"time"
)

// The test's binary also plays Tokcast, and a server that holds a connection for as long as it lives.
func TestMain(m *testing.M) {
	Serve()
	self, _ := os.Executable()
	switch os.Getenv("ROLE") {
	case "server":
		conn, _ := net.Dial("tcp", os.Getenv("TEST"))
		_, _ = conn.Read(make([]byte, 1))
	case "tokcast":
		w, _ := Yard{os.Getenv("YARD")}.Start(Task{Command: []string{self}, Env: []string{"ROLE=server", "TEST=" + os.Getenv("TEST")}})
		_, _ = w.Keep(os.Getenv("KEEP") != ""), w.Describe(About{Title: "A model"})
		<-w.Gone()
	default:
		os.Exit(m.Run())
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func TestAServerOutlivesAKilledTokcastOnlyIfItIsKept(t *testing.T) {
	for _, keep := range []string{"", "yes"} {
		yard := In(t.TempDir())
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		tokcast := exec.Command(os.Args[0])
		tokcast.Env = []string{"ROLE=tokcast", "YARD=" + yard.Dir, "KEEP=" + keep, "TEST=" + listener.Addr().String()}
		check(t, tokcast.Start())
		server, err := listener.Accept()
		check(t, err)
		await(t, "the list", func() bool { return len(yard.List()) == 1 })
		check(t, tokcast.Process.Kill())
		_, _ = tokcast.Wait(), listener.Close()
		if keep != "" {
			time.Sleep(time.Second / 2) // in which a guardian that ignored Keep would act
			listed := yard.List()
			if len(listed) != 1 || !listed[0].Kept {
				t.Fatalf("the list is %v", listed)
			}
			check(t, yard.Stop(listed[0].ID))
		}
		check(t, server.SetDeadline(time.Now().Add(time.Minute)))
		if _, err := server.Read(make([]byte, 1)); os.IsTimeout(err) {
			t.Error("the server lives on")
		}
		await(t, "the folder to go", func() bool {
			left, _ := os.ReadDir(yard.Dir)
			return len(left) == 0
		})
	}
}

func TestALaterStartClearsWhatAPowerCutLeft(t *testing.T) {
	yard := In(t.TempDir())
	left := yard.Dir + "/1"
	check(t, os.MkdirAll(left, 0o700))
	check(t, mark(left, lockFile, true))
	if yard.List(); marked(left, ".") {
		t.Error("the folder is still there")
	}
}
