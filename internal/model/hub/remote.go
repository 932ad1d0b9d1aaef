package hub

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const (
	// Each range is as long as all before it, within these bounds, so little is
	// read past the header's end.
	shortestRange, longestRange = 128 << 10, 4 << 20
	// A header with the largest tokenizers takes about 15 MB.
	mostHeaderMB = 128
)

// remoteFile reads a file by range requests, only as far as it is asked to.
type remoteFile struct {
	ctx    context.Context
	client *Client
	url    *url.URL
	// fetched counts from the file's start, and unread is the end of that.
	size, fetched int64
	unread        []byte
	// err is the first failure, which a parser may mistake for a cut-off file.
	err error
}

func (f *remoteFile) Read(p []byte) (int, error) {
	if len(f.unread) == 0 && f.err == nil {
		if f.fetched >= f.size {
			return 0, io.EOF
		}
		f.err = f.fetch()
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, f.err
}

func (f *remoteFile) fetch() error {
	from := f.fetched
	if from >= mostHeaderMB*megabyte {
		return fmt.Errorf("its header is over the limit of %d MB", mostHeaderMB)
	}
	length := min(max(from, shortestRange), longestRange, f.size-from)
	response, err := f.client.get(f.ctx, f.url, fmt.Sprintf("bytes=%d-%d", from, from+length-1))
	if err != nil {
		return err
	}
	// Closing hangs up on a server that ignores Range and sends the whole file.
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		_, err = io.CopyN(io.Discard, response.Body, from)
	} else if !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", from)) {
		return fmt.Errorf("%s sent another part of the file than was asked for", f.url.Host)
	}
	var more []byte
	if err == nil {
		more, err = io.ReadAll(io.LimitReader(response.Body, length))
	}
	if err == nil && len(more) == 0 {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return f.client.unreachable(f.ctx, f.url, err)
	}
	f.unread, f.fetched = more, from+int64(len(more))
	return nil
}
