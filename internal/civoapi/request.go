package civoapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/civo/civogo"
)

// A page of 100 clusters holds their kubeconfigs and the documentation of their applications.
const maxReplyBytes = 32 << 20

// How long a failure is remembered, and nothing is asked.
const (
	usualPause       = 10 * time.Second
	rateLimitedPause = 30 * time.Second
	longestPause     = 5 * time.Minute
)

type endpoint struct {
	name, path string
	// accountWide is true when the answer is the same in every region.
	accountWide bool
}

// An Error is a failed lookup. Its text is made here, so that it is stable and holds nothing that the server sent.
type Error struct {
	// Result is the label in the metric.
	Result string
	text   string
	cause  error
	pause  time.Duration
}

func (e *Error) Error() string { return e.text }

// Unwrap returns one of civogo's errors.
func (e *Error) Unwrap() error { return e.cause }

var (
	errTimeout     = &Error{"timeout", "the Civo API did not answer in time", civogo.TimeoutError, usualPause}
	errUnreachable = &Error{"unreachable", "the Civo API could not be reached", civogo.TimeoutError, usualPause}
	errGarbled     = &Error{"garbled", "the Civo API's reply could not be understood", civogo.ResponseDecodeFailedError, usualPause}
)

func statusError(rsp *http.Response) *Error {
	code := rsp.StatusCode
	e := &Error{Result: "refused", text: fmt.Sprintf("the Civo API answered %d", code), cause: civogo.HTTPError{Code: code}, pause: usualPause}
	switch {
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		e.Result, e.cause = "unauthorized", civogo.AuthenticationFailedError
		e.text += " (it does not accept the token)"
	case code == http.StatusTooManyRequests:
		e.Result, e.pause = "rate_limited", rateLimitedPause
		e.text += " (too many requests)"
		if seconds, err := strconv.ParseUint(rsp.Header.Get("Retry-After"), 10, 32); err == nil {
			e.pause = min(max(usualPause, time.Duration(seconds)*time.Second), longestPause)
		}
	case code >= http.StatusInternalServerError:
		e.Result, e.cause = "server_error", civogo.InternalServerError
	}
	return e
}

// get makes one request, and counts it. Plausible tells an answer from other JSON that happens to decode, such as {}.
func get[T any](ctx context.Context, s *Session, at endpoint, query url.Values, plausible func(T) bool) (T, *Error) {
	var reply T
	body, failure := s.send(ctx, at, query)
	if failure == nil && (json.Unmarshal(body, &reply) != nil || !plausible(reply)) {
		failure = errGarbled
	}
	result := "ok"
	if failure != nil {
		result = failure.Result
	}
	s.client.lookups.WithLabelValues(at.name, result).Inc()
	return reply, failure
}

func (s *Session) send(ctx context.Context, at endpoint, query url.Values) ([]byte, *Error) {
	if !at.accountWide {
		query.Set("region", s.account.Region)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.account.URL+at.path, nil)
	if err != nil {
		return nil, errUnreachable
	}
	req.URL.RawQuery = query.Encode()
	req.Header.Set("Authorization", "bearer "+s.account.Token)
	req.Header.Set("Accept", "application/json")
	req.Header.Set("User-Agent", "function-xcluster")
	rsp, err := s.client.http.Do(req)
	if err != nil {
		return nil, networkError(err)
	}
	defer rsp.Body.Close()
	if rsp.StatusCode != http.StatusOK {
		return nil, statusError(rsp)
	}
	// A longer reply is cut short, and then is no JSON.
	body, err := io.ReadAll(io.LimitReader(rsp.Body, maxReplyBytes))
	if err != nil {
		return nil, networkError(err)
	}
	return body, nil
}

func networkError(err error) *Error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errTimeout
	}
	return errUnreachable
}
