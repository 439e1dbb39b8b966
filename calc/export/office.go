package export

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"time"
)

// The addresses below name XML vocabularies. Nothing is fetched from them.
const (
	officeSchemas = "http://schemas.openxmlformats.org/"
	relationsNS   = officeSchemas + "officeDocument/2006/relationships"
)

// An officeFile is a zip of parts, each with its type and its links to others.
type officeFile struct {
	parts []officePart
}

type officePart struct {
	path, mediaType, content string
}

// A relation leads from one part to another, or to an address outside. The first of a part's is
// rId1.
type relation struct {
	kind, target string
	outside      bool
}

// addXML adds a part. Its mediaType follows officeType.
func (f *officeFile) addXML(path, mediaType, content string, relations ...relation) {
	f.parts = append(f.parts, officePart{path, officeType + mediaType + "+xml", xml.Header + content})
	if len(relations) > 0 {
		folder := strings.LastIndex(path, "/") + 1
		f.relate(path[:folder]+"_rels/"+path[folder:]+".rels", relations...)
	}
}

func (f *officeFile) relate(path string, relations ...relation) {
	var b strings.Builder
	fmt.Fprintf(&b, `%s<Relationships xmlns="%spackage/2006/relationships">`,
		xml.Header, officeSchemas)
	for i, r := range relations {
		mode := only(r.outside, ` TargetMode="External"`)
		fmt.Fprintf(&b, `<Relationship Id="rId%d" Type="%s/%s" Target="%s"%s/>`, i+1, relationsNS,
			r.kind, markupText(r.target), mode)
	}
	f.parts = append(f.parts, officePart{path: path, content: b.String() + "</Relationships>"})
}

// zipped closes the file, whose main part is at that path.
func (f *officeFile) zipped(main string) ([]byte, error) {
	f.relate("_rels/.rels", relation{kind: "officeDocument", target: main})
	var types strings.Builder
	fmt.Fprintf(&types,
		`%s<Types xmlns="%spackage/2006/content-types">`+
			`<Default Extension="xml" ContentType="application/xml"/>`+
			`<Default Extension="rels" `+
			`ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`,
		xml.Header, officeSchemas)
	for _, part := range f.parts {
		if part.mediaType != "" {
			fmt.Fprintf(&types, `<Override PartName="/%s" ContentType="%s"/>`, part.path, part.mediaType)
		}
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	// One date for all, so that the same plan gives the same bytes.
	date := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, part := range append([]officePart{
		{path: "[Content_Types].xml", content: types.String() + "</Types>"},
	}, f.parts...) {
		w, err := archive.CreateHeader(&zip.FileHeader{
			Name: part.path, Method: zip.Deflate, Modified: date,
		})
		if err != nil {
			return nil, err
		}
		if _, err := w.Write([]byte(part.content)); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return file.Bytes(), err
}
