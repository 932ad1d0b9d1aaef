package runtime

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// powerShell writes what Windows PowerShell 5.1 runs too, which has no &&. Variables
// would outlive the line, so they are put back.
func (p Plan) powerShell() string {
	var before, after, steps []string
	for _, v := range p.Env {
		before = append(before, fmt.Sprintf("$%s = $env:%[1]s; $env:%[1]s = %s", v.Name, v.powerShell()))
		after = append(after, fmt.Sprintf("$env:%s = $%[1]s", v.Name))
	}
	for _, step := range p.Steps {
		if file := step.Needs; file != nil {
			steps = append(steps, "Set-Content -Encoding utf8 -LiteralPath "+psText(file.Name)+" -Value "+psList(file.Lines))
		}
		if step.Background {
			before = append(before, "$server = Start-Process -PassThru -NoNewWindow -RedirectStandardError (New-TemporaryFile) -RedirectStandardOutput (New-TemporaryFile) "+
				step.Program+" "+psList(step.Args), "Start-Sleep "+serverStart)
			after = append(after, "Stop-Process $server")
		} else {
			steps = append(steps, step.powerShell())
		}
	}
	line := steps[len(steps)-1]
	for _, step := range slices.Backward(steps[:len(steps)-1]) {
		line = step + "; if ($?) { " + line + " }"
	}
	if len(before) == 0 {
		return line
	}
	return "& { try { " + strings.Join(append(before, line), "; ") + " } finally { " + strings.Join(after, "; ") + " } }"
}

func (s Step) powerShell() string {
	line := psCommand(append([]string{s.Program}, s.Args...))
	for _, flag := range s.Found {
		line += " " + flag.Name + " " + flag.powerShell()
	}
	return line
}

func (v Variable) powerShell() string {
	if v.Lookups == nil {
		return psText(v.Value)
	}
	var finds []string
	for _, l := range v.Lookups {
		finds = append(finds, fmt.Sprintf("@(%s | Select-String %s | Select-Object -First %d | ForEach-Object { [regex]::Match($_.Line, %s).Value })",
			psCommand(l.Command), psText(l.Line), l.Count, psText(l.ID)))
	}
	return "((" + strings.Join(finds, " + ") + ") -join ',')"
}

// psBare matches a word that PowerShell passes on as it is: a flag with no dot or colon, or a plain name.
var psBare = regexp.MustCompile(`^(--?[a-z][a-z-]*|\w[\w./-]*)$`)

func psCommand(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !psBare.MatchString(word) {
			quoted[i] = psText(word)
		}
	}
	return strings.Join(quoted, " ")
}

// PowerShell takes typographic quotes for plain ones (about_Quoting_Rules).
var psQuotes = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")

func psText(text string) string { return "'" + psQuotes.Replace(text) + "'" }

func psList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = psText(text)
	}
	return strings.Join(quoted, ",")
}
