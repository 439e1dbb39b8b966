package site

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"github.com/corehours/corehours/web/module"
)

// Compile builds a main package for the browser as the worker is built, with any further flags.
func Compile(root, pkg string, flags ...string) ([]byte, error) {
	return compile(root, pkg, []string{"net/http"}, flags)
}

// CompilePage is Compile for a program like the page, whose own code needs no stand-in's package.
func CompilePage(root, pkg string, flags ...string) ([]byte, error) {
	return compile(root, pkg, pageStandIns, flags)
}

// pageStandIns are the standard packages that internal/standin replaces in the page.
var pageStandIns = []string{
	"net/http", "regexp", "encoding/json",
	"crypto/aes", "crypto/cipher", "crypto/md5", "crypto/rand", "crypto/sha1",
}

func compile(root, pkg string, standIns, flags []string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "corehours-overlay")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	overlay, err := overlayOf(root, standIns)
	if err != nil {
		return nil, err
	}
	if err := (Files{"overlay.json": overlay}).Write(dir); err != nil {
		return nil, err
	}
	// Inlined code compresses badly, but in the runtime it pays, since every allocation is a chain
	// of small calls. Binaryen's wasm-opt gains nothing under brotli.
	tuning := []string{"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/runtime/...=",
		"-gcflags=internal/abi=", "-gcflags=internal/goarch=",
		"-overlay=" + filepath.Join(dir, "overlay.json")}
	wasm, err := CompilePlain(root, pkg, append(tuning, flags...)...)
	if err != nil {
		return nil, err
	}
	return module.JoinData(wasm), nil
}

var errNoOverlay = errors.New("This Go was downloaded by an older one and allows no overlay, " +
	"so the wasm would be about a third larger. For a release, install the Go that go.mod names.")

// CheckOverlay fails where the stand-ins cannot be used. Compile only warns of that.
func CheckOverlay(root string) error {
	_, err := overlayRoot(root)
	return err
}

// overlayRoot returns the folder of the Go that builds the checkout.
func overlayRoot(root string) (string, error) {
	dirs, err := goForWasm(root, "env", "GOROOT", "GOMODCACHE")
	if err != nil {
		return "", err
	}
	goroot, cache, _ := strings.Cut(strings.TrimSpace(dirs), "\n")
	if strings.HasPrefix(goroot, cache+string(filepath.Separator)) {
		return "", errNoOverlay
	}
	return goroot, nil
}

// overlayOf tells the go command to read each stand-in in place of its package. No file is changed.
func overlayOf(root string, standIns []string) ([]byte, error) {
	goroot, err := overlayRoot(root)
	if errors.Is(err, errNoOverlay) {
		fmt.Fprintln(os.Stderr, err)
		return []byte("{}"), nil
	}
	if err != nil {
		return nil, err
	}
	replace := map[string]string{}
	for _, standard := range standIns {
		dir, name := filepath.Join(goroot, "src", standard), path.Base(standard)+".go"
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() {
				replace[filepath.Join(dir, entry.Name())] = ""
			}
		}
		// The go command runs in root.
		replace[filepath.Join(dir, name)] = path.Join("web/site/internal/standin",
			path.Base(standard), name)
	}
	return json.Marshal(struct{ Replace map[string]string }{replace})
}

// CompilePlain builds a main package for the browser, stripped and with no other tuning.
func CompilePlain(root, pkg string, flags ...string) ([]byte, error) {
	// The output stays, so that Go does not link it again until a source changes.
	out := filepath.Join(".build", pkg, "main.wasm")
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out}
	if _, err := goForWasm(root, slices.Concat(build, flags, []string{pkg})...); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, out))
}

// Packages lists what a package imports in the browser, directly or not.
func Packages(root, pkg string) ([]string, error) {
	list, err := goForWasm(root, "list", "-deps", pkg)
	return strings.Fields(list), err
}

// Glue returns wasm_exec.js, which must come from the Go that compiles the wasm.
func Glue(root string) ([]byte, error) {
	goroot, err := goForWasm(root, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(goroot), "lib", "wasm", "wasm_exec.js"))
}

func goForWasm(root string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = root, &complaints
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return string(output), nil
}
