package run

import (
	"encoding/json"
	"fmt"
)

// Agent is a ready configuration for a coding agent.
type Agent struct{ Name, File, Text string }

// Agents follows the docs of OpenCode (providers), Continue (the config.yaml reference) and
// Aider (OpenAI compatible APIs). Text in JSON's quotes is text in YAML too.
func (r *Running) Agents() []Agent {
	quoted := func(text string) []byte {
		data, _ := json.Marshal(text) // a string cannot fail
		return data
	}
	name, url, context := quoted(r.Name), quoted(r.APIURL()), r.Context/r.Options.Parallel
	return []Agent{
		{"OpenCode", "opencode.json", fmt.Sprintf(`{
  "$schema": "https://opencode.ai/config.json",
  "model": %s,
  "provider": {
    "local": {
      "npm": "@ai-sdk/openai-compatible",
      "options": {"baseURL": %s},
      "models": {%s: {"limit": {"context": %d, "output": %d}}}
    }
  }
}`, quoted("local/"+r.Name), url, name, context, context/4)},
		{"Continue", "~/.continue/config.yaml", fmt.Sprintf(`name: Local
version: 1.0.0
schema: v1
models:
  - name: %s
    provider: openai
    model: %[1]s
    apiBase: %s
    capabilities: [tool_use]
    defaultCompletionOptions:
      contextLength: %d`, name, url, context)},
		{"Aider", ".aider.conf.yml", fmt.Sprintf("model: %s\nopenai-api-base: %s\nopenai-api-key: none", quoted("openai/"+r.Name), url)},
	}
}
