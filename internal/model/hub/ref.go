// Package hub looks models up on Hugging Face. It reads lists of repositories and files, GGUF headers
// and config.json files, and never the weights. docs/models.md is its manual.
package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Ref is a repository, or a part of one.
type Ref struct {
	// Repo is "owner/name", and Revision a branch, tag or commit.
	Repo, Revision string
	// Path is a file or a folder, and Quant a quantization. Either may be empty.
	Path, Quant string
}

const (
	mainRevision = "main"
	longestRef   = 4096
	longestName  = 96
)

var (
	hubHosts = []string{"huggingface.co", "www.huggingface.co", "hf.co", "www.hf.co"}
	// These follow huggingface_hub's validate_repo_id.
	namePart  = regexp.MustCompile(`^\w([\w.-]*\w)?$`)
	quantPart = regexp.MustCompile(`^[\w.-]+$`)
	// otherSections start the addresses of what is no model.
	otherSections = []string{"datasets", "spaces", "collections", "papers", "blog", "docs", "settings", "models"}
	fileViews     = []string{"tree", "blob", "resolve", "raw"}
)

// IsLink reports whether the text is an address, and so no path or model name.
func IsLink(text string) bool {
	text = strings.ToLower(unwrapped(text))
	host, _, _ := strings.Cut(text, "/")
	return strings.Contains(text, "://") || slices.Contains(hubHosts, host)
}

func unwrapped(text string) string { return strings.Trim(text, " \t\r\n\ufeff\u00a0\"'`<>") }

// Parse reads an id, "id:QUANT", or a link to a repository, folder or file on
// the Hub or on the client's endpoint. It uses no network.
func (c *Client) Parse(text string) (Ref, error) {
	if len(text) > longestRef {
		return Ref{}, fmt.Errorf("the address is over the limit of %d characters", longestRef)
	}
	text = unwrapped(text)
	rest, query, err := c.withoutHost(text)
	if err != nil {
		return Ref{}, err
	}
	parts := strings.FieldsFunc(rest, func(r rune) bool { return r == '/' })
	if len(parts) > 0 && slices.Contains(otherSections, parts[0]) {
		return Ref{}, fmt.Errorf("this link is to Hugging Face's %s, not to one model", parts[0])
	}
	ref, ok := parseParts(parts, IsLink(text))
	if !ok {
		return Ref{}, fmt.Errorf("%.80q is no Hugging Face model; write it like Qwen/Qwen3-8B-GGUF, or paste its address", rest)
	}
	// The Hub's own viewer of a GGUF file has this address.
	ref.Path = cmp.Or(ref.Path, query.Get("show_file_info"))
	if !plainPath(ref.Revision) || (ref.Path != "" && !plainPath(ref.Path)) {
		return Ref{}, errors.New("the link's path is not one inside a repository")
	}
	return ref, nil
}

// withoutHost gives the path, still escaped.
func (c *Client) withoutHost(text string) (string, url.Values, error) {
	if !IsLink(text) {
		return text, nil, nil
	}
	if rest, ok := strings.CutPrefix(text, "hf://"); ok {
		return rest, nil, nil
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	link, err := url.Parse(text)
	if err != nil {
		return "", nil, errors.New("the address cannot be read; copy it again")
	}
	if slices.Contains(hubHosts, strings.ToLower(link.Hostname())) {
		return link.EscapedPath(), link.Query(), nil
	}
	if endpoint, err := c.endpoint(); err == nil && strings.EqualFold(link.Host, endpoint.Host) {
		return strings.TrimPrefix(link.EscapedPath(), endpoint.EscapedPath()), link.Query(), nil
	}
	return "", nil, fmt.Errorf("%.80q is not Hugging Face; for a mirror, set HF_ENDPOINT", link.Host)
}

func parseParts(parts []string, link bool) (ref Ref, ok bool) {
	if len(parts) < 2 {
		return ref, false
	}
	name, quant, tagged := strings.Cut(parts[1], ":")
	ref = Ref{Repo: parts[0] + "/" + strings.TrimSuffix(name, ".git"), Revision: mainRevision}
	if !validRepo(ref.Repo) || (tagged && !quantPart.MatchString(quant)) {
		return ref, false
	}
	if !strings.EqualFold(quant, "latest") {
		ref.Quant = quant
	}
	rest := parts[2:]
	switch {
	case len(rest) >= 2 && slices.Contains(fileViews, rest[0]):
		length := 1
		if rest[1] == "refs" && len(rest) >= 4 { // as in refs/pr/3
			length = 3
		}
		ref.Revision, rest = unescaped(rest[1:1+length]), rest[1+length:]
	case len(rest) > 0 && !isGGUF(rest[len(rest)-1]):
		// Another page of the repository, such as its discussions.
		return ref, link
	}
	ref.Path = unescaped(rest)
	return ref, true
}

func validRepo(repo string) bool {
	owner, name, _ := strings.Cut(repo, "/")
	return namePart.MatchString(owner) && namePart.MatchString(name) && !strings.Contains(repo, "..") &&
		max(len(owner), len(name)) <= longestName
}

func unescaped(parts []string) string {
	text := strings.Join(parts, "/")
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// plainPath reports whether a path stays where it is put in an address.
func plainPath(path string) bool {
	return !slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return part == "" || part == "." || part == ".." })
}

func escapedPath(path string) string {
	return strings.ReplaceAll(url.PathEscape(path), "%2F", "/")
}
