package installed

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/internal/model/modelfile"
	"tokcast/internal/runtime"
)

var errUnfinished = errors.New("its download is not finished")

// How huggingface_hub, llama.cpp and LM Studio name a file that is still coming.
var unfinishedName = regexp.MustCompile(`\.(incomplete|downloadInProgress|gguf\.part)$|^downloading_.*\.(part|gguf)$`)

// ignored names hidden files, and the parts of a Hugging Face cache that hold no model.
func ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "datasets--") || strings.HasPrefix(name, "spaces--")
}

// findFiles searches a folder of GGUF files and safetensors folders, in whatever layout.
func (f *finder) findFiles() {
	f.walkFrom(f.Path, func(dir string, files []runtime.File) {
		var weights, projectors, tensors []runtime.File
		for _, file := range files {
			switch name := strings.ToLower(file.Info.Name()); {
			case unfinishedName.MatchString(file.Info.Name()):
				f.problem(f.repo(dir), file.Path, errUnfinished)
			case strings.HasSuffix(name, ".safetensors"):
				tensors = append(tensors, file)
			case !strings.HasSuffix(name, ".gguf"):
			case modelfile.IsProjector(name):
				projectors = append(projectors, file)
			default:
				weights = append(weights, file)
			}
		}
		for _, shards := range groupShards(weights) {
			f.addGGUF(shards, projectors)
		}
		if info, err := os.Stat(filepath.Join(dir, configName)); err == nil && len(tensors) > 0 {
			source := f.source(f.folderName(dir), dir)
			f.candidates = append(f.candidates, &candidate{Source: source, repo: f.repo(dir), weights: tensors, config: &runtime.File{Path: filepath.Join(dir, configName), Info: info}})
		}
	})
}

// flatName is OWNER_REPOSITORY_FILE, as llama.cpp named its downloads before March 2026.
var flatName = regexp.MustCompile(`(?i)^([^_]+)_(.+?-GGUF)_`)

func (f *finder) addGGUF(shards, projectors []runtime.File) {
	first := shards[0]
	name := shardSuffix.ReplaceAllString(first.Info.Name(), ".gguf")
	repo := f.repo(filepath.Dir(first.Path))
	source := f.source(strings.TrimPrefix(repo+"/"+name, "/"), first.Path)
	if match := flatName.FindStringSubmatch(name); match != nil && repo == "" {
		repo = match[1] + "/" + match[2]
	}
	if match := shardSuffix.FindStringSubmatch(first.Path); match != nil {
		if count, _ := strconv.Atoi(match[2]); len(shards) < count {
			f.inventory.leaveOut(source, fmt.Errorf("shards are missing: %d of its %d are there", len(shards), count))
			return
		}
	}
	f.candidates = append(f.candidates, &candidate{Source: source, repo: repo, weights: shards, projectors: projectorFor(first, projectors, f.repo(filepath.Dir(first.Path)) != "")})
}

// projectorFor picks the smallest projector of a repository's folder. In a
// folder shared by many models, a projector must begin as the model's name does.
func projectorFor(weights runtime.File, projectors []runtime.File, oneModel bool) []runtime.File {
	var found []runtime.File
	for _, p := range projectors {
		owner, _, _ := strings.Cut(strings.ToLower(p.Info.Name()), "mmproj")
		if !oneModel && (owner == "" || !strings.HasPrefix(strings.ToLower(weights.Info.Name()), strings.TrimRight(owner, "-_."))) {
			continue
		}
		if found == nil || p.Info.Size() < found[0].Info.Size() {
			found = []runtime.File{p}
		}
	}
	return found
}

var shardSuffix = regexp.MustCompile(`(?i)-(\d{5})-of-(\d{5})\.gguf$`)

// groupShards keeps the order of files that are sorted by name.
func groupShards(files []runtime.File) (groups [][]runtime.File) {
	places := map[string]int{}
	for _, f := range files {
		set := shardSuffix.ReplaceAllString(f.Info.Name(), "-of-$2")
		if _, seen := places[set]; !seen {
			places[set], groups = len(groups), append(groups, nil)
		}
		groups[places[set]] = append(groups[places[set]], f)
	}
	return groups
}

// repo is the Hugging Face repository that a folder's place tells, or empty.
func (f *finder) repo(dir string) string {
	parts := strings.Split(filepath.ToSlash(strings.TrimPrefix(dir, f.Path)), "/")
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	for _, part := range parts {
		if name, ok := strings.CutPrefix(part, "models--"); ok {
			return strings.Replace(name, "--", "/", 1)
		}
	}
	if f.ByRepository && len(parts) >= 2 {
		return parts[0] + "/" + parts[1]
	}
	return ""
}

func (f *finder) folderName(dir string) string {
	if repo := f.repo(dir); repo != "" {
		return repo
	}
	return filepath.Base(dir)
}
