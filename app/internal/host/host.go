// Package host is the contract between the calculator page and the browser it
// runs in. The page is plain Go behind it, so it is tested without a browser.
package host

import (
	"io"
	"strings"

	"github.com/corehours/corehours/app/internal/markup"
)

// A Page is the calculator. The browser calls one method at a time, and draws
// View again after each of the others.
//
// View's root replaces the first element of <body>. A control's wanted state is in its
// attributes (value, checked, selected, a textarea's text), and the browser makes the control
// show it, except while it is being typed in. A <dialog> with data-open is modal.
type Page interface {
	Open(b Browser, start Start)
	View() *markup.Node
	// Navigated reports Back, Forward or a pasted link. The fragment is raw, without its #.
	Navigated(fragment string)
	// Typed reports a named control's new text. A checkbox gives its value, or "" when clear.
	Typed(name, text string)
	// Pressed reports a click on an element with data-action and data-arg.
	// A dialog that the browser closes presses "close", and printing
	// presses "printing" with "on" and then "off".
	Pressed(action, arg string)
	// PressedAgain reports, in place of Pressed, the second or a later click of a double click.
	PressedAgain(action, arg string)
	// Shortcut reports a key pressed with Ctrl, Cmd or Alt, Enter in a text field, or Up, Down,
	// Enter or Escape inside an element with data-arrows, and returns whether it was used.
	Shortcut(key Key) bool
	// Received reports a file that was dropped or chosen, or text pasted outside any field.
	Received(file File)
	// Changed reports news from outside: a new Status, or another tab's write to Storage.
	Changed(status Status)
}

// Start is what the page knows when it opens.
type Start struct {
	Fragment string            // raw, without its #
	Embedded bool              // the compact view of embed.html
	Options  map[string]string // embed.html's query: fields, locked
	Base     string            // the full calculator's address, without a fragment
	Portable bool              // the single file, which has no site beside it
	Today    string            // YYYY-MM-DD
	// Cards are the rate cards that the hosting centre placed beside the site,
	// Default is the site it opens on, and Faults says what could not be read.
	Cards   []HostedCard
	Default string
	Faults  []string
}

// A HostedCard is the text of one card file.
type HostedCard struct{ File, Text string }

// Status is the state of the installed copy.
type Status struct {
	OfflineReady bool
	CanInstall   bool
	UpdateReady  bool
	Updating     bool // Reload was pressed
	// Copying says that the one-file copy is being put together, and CopyFailed that the last try
	// failed.
	Copying, CopyFailed bool
}

// A Key is a keyboard shortcut.
type Key struct {
	Name             string // KeyboardEvent.key
	Ctrl, Alt, Shift bool   // Ctrl includes Cmd
	Control          string // the name of the control that has the focus, if any
}

// A File is read by the worker, or in a task of Browser.Go. It can be read any number of times.
type File struct {
	Name    string // empty for pasted text
	Input   string // the name of the file input that chose it, if any
	Size    int64
	Content io.ReaderAt
	// Parts is set where several files came together. Content is then theirs, end to end.
	Parts []File
}

// TextFile is text as a file without a name.
func TextFile(text string) File {
	return File{Size: int64(len(text)), Content: strings.NewReader(text)}
}

// Bytes reads the whole file.
func (f File) Bytes() ([]byte, error) {
	content := make([]byte, f.Size)
	_, err := io.ReadFull(io.NewSectionReader(f.Content, 0, f.Size), content)
	return content, err
}

// Work is one request to the worker.
type Work struct {
	Request []byte
	File    File // zero for a task that reads none
	// Progress, if set, hears how far into the file the worker has read.
	Progress func(bytes int64)
	// Done hears the answer, or a sentence that says why there is none.
	Done func(answer []byte, err error)
}

// A Figure is what an embed tells the page around it.
type Figure struct{ Name, Exact, Text, Unit string }

// Browser is what the page may ask of its surroundings.
type Browser interface {
	// ReplaceAddress keeps the address bar current without adding to the
	// history. It is debounced, so fragment is called later, or not at all if
	// a newer call or a navigation comes first.
	ReplaceAddress(fragment func() string)
	// PushAddress applies any pending replacement, then adds a history entry.
	PushAddress(fragment string)
	SetTitle(title string)
	// Focus moves the focus to the element with this id after the next draw.
	// The element whose id is in its data-reveals comes into the upper half of the screen.
	Focus(id string)
	// Select is Focus for a field that is to be typed over.
	Select(id string)
	// Copy puts text, and html if it is not empty, on the clipboard.
	// Like every callback here, done is followed by a draw.
	Copy(text, html string, done func(ok bool))
	Download(name, mediaType string, content []byte)
	DownloadPNG(name, svg string, done func(ok bool))
	Print()
	Install()
	// Update switches to the waiting release and reloads, keeping the address.
	Update()
	// Publish tells the page around an embed the current link and figures.
	Publish(link string, figures []Figure)
	// Go runs a task that may block. The task changes the page only inside
	// apply, which runs its argument between the page's other methods and then draws.
	Go(task func(apply func(change func())))
	// Send queues work for the worker. After cancel, none of its callbacks is called.
	Send(work Work) (cancel func())
	// After runs change, and draws, once the milliseconds have passed.
	After(milliseconds int, change func())
	// Now is the time as RFC 3339, and NewID a random name that no other tab will pick.
	Now() string
	NewID() string
	Storage() Storage
}

// Storage is the device's local storage. The browser prefixes every key, so the
// host site's own keys are never seen or touched. Each method fails where
// storage is blocked, and Set fails when it is full.
type Storage interface {
	Keys() ([]string, error)
	Get(key string) (value string, found bool, err error)
	Set(key, value string) error
	Delete(key string) error
	// Persist asks the browser not to clear the storage when the disk fills. It may refuse, or ask
	// the user.
	Persist()
}
