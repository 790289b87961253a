package locate

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// environmentFolders are those that the user has told the loader to search.
func environmentFolders(env Environment) []string {
	switch runtime.GOOS {
	case "windows":
		return env.folders("PATH")
	case "darwin":
		return env.folders("DYLD_LIBRARY_PATH")
	}
	return env.folders("LD_LIBRARY_PATH")
}

// systemFolders are searched last. On macOS they leave out /usr/lib, whose libcrypto.dylib ends any
// program that loads it, and have the package managers' folders instead.
var systemFolders = sync.OnceValue(func() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{filepath.Join(os.Getenv("SystemRoot"), "System32")}
	case "darwin":
		return []string{"/usr/local/lib", "/opt/homebrew/lib", "/opt/local/lib"}
	}
	cache, _ := os.ReadFile("/etc/ld.so.cache") // only glibc has one
	folders := cachedFolders(cache)
	lists, _ := filepath.Glob("/etc/ld-musl-*.path")
	for _, path := range lists {
		list, _ := os.ReadFile(path)
		folders = append(folders, strings.FieldsFunc(string(list), func(r rune) bool { return r == ':' || r == '\n' })...)
	}
	multiarch, _ := filepath.Glob("/usr/lib/*-linux-*")
	return slices.Concat(folders, multiarch, []string{"/lib64", "/usr/lib64", "/lib", "/usr/local/lib", "/usr/lib"})
})

// cachedFolders lists the folders in glibc's ld.so.cache. Where several hold a library of one name, the
// cache has them in the order in which they count, and so has the list.
func cachedFolders(cache []byte) []string {
	const (
		countAt, headerSize                = 20, 48
		pathAt, capabilitiesAt, recordSize = 8, 16, 24
	)
	start := bytes.Index(cache, []byte("glibc-ld.so.cache1.1")) // an older layout may come first
	if start < 0 || len(cache) < start+headerSize {
		return nil
	}
	cache = cache[start:]
	count := min(uint64(binary.NativeEndian.Uint32(cache[countAt:])), uint64(len(cache)-headerSize)/recordSize)
	var folders []string
	var previous string
	for record := range slices.Chunk(cache[headerSize:][:count*recordSize], recordSize) {
		offset := binary.NativeEndian.Uint32(record[pathAt:])
		if uint64(offset) >= uint64(len(cache)) || binary.NativeEndian.Uint64(record[capabilitiesAt:]) != 0 {
			continue
		}
		text, _, _ := bytes.Cut(cache[offset:], []byte{0})
		path := string(text)
		folder := filepath.Dir(path)
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
		if filepath.Base(path) == filepath.Base(previous) {
			ahead, behind := slices.Index(folders, filepath.Dir(previous)), slices.Index(folders, folder)
			if ahead > behind {
				folders = slices.Insert(slices.Delete(folders, ahead, ahead+1), behind, filepath.Dir(previous))
			}
		}
		previous = path
	}
	return folders
}

// resolve finds a library that the object asks for, passing over those for another architecture.
func (o *object) resolve(name string, env Environment) (*object, bool) {
	paths := []string{name}
	if filepath.Base(name) == name {
		var folders []string
		for user := o; user != nil && len(o.late) == 0; user = user.user {
			folders = append(folders, user.early...)
		}
		paths = nil
		for _, folder := range slices.Concat(folders, environmentFolders(env), o.late, systemFolders()) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		if found, err := readObject(path); err == nil && found.architecture == o.architecture {
			found.user = o
			return found, true
		}
	}
	// macOS keeps its own libraries in a cache, and not as files.
	if runtime.GOOS == "darwin" && strings.HasPrefix(name, "/usr/lib/") {
		return &object{path: name, architecture: o.architecture, kind: kindNamed(name), user: o}, true
	}
	return nil, false
}

// installed finds the newest library of a kind, in the first folder that has one.
func installed(kind Kind, env Environment) (Library, bool) {
	for _, folder := range slices.Concat(environmentFolders(env), systemFolders()) {
		entries, _ := os.ReadDir(folder)
		var names []string
		for _, entry := range entries {
			if kindNamed(entry.Name()) == kind {
				names = append(names, entry.Name())
			}
		}
		slices.SortFunc(names, newestFirst)
		for _, name := range names {
			path, _ := filepath.Abs(filepath.Join(folder, name))
			if found, err := readObject(path); err == nil && found.architecture == runtime.GOARCH {
				return Library{Kind: kind, Path: path, Architecture: found.architecture}, true
			}
		}
	}
	return Library{}, false
}

var firstNumber = regexp.MustCompile(`\d+`)

// newestFirst orders files by their major version. Of libsodium.so.26 and libsodium.so.26.2.0 the
// shorter comes first, since that is the name that programs ask for.
func newestFirst(a, b string) int {
	major := func(name string) int {
		number, _ := strconv.Atoi(firstNumber.FindString(name))
		if kindNamed(name) == Libcrypto && number == 10 { // Red Hat's name for OpenSSL 1.0
			return 0
		}
		return number
	}
	return cmp.Or(cmp.Compare(major(b), major(a)), cmp.Compare(len(a), len(b)), cmp.Compare(b, a))
}
