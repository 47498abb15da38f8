# The function's runtime image. `make package` builds the same one without Docker.
FROM --platform=$BUILDPLATFORM golang:1.26.8 AS build
ARG TARGETARCH
ARG VERSION=v0.0.0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$VERSION" -o /tmp/function . && \
    go run -C tools/image . -binary /tmp/function -rootfs /rootfs

FROM scratch
COPY --from=build /rootfs /
USER 65532:65532
EXPOSE 9443
ENTRYPOINT ["/function"]
