# From the repository's root: docker build -f deploy/Dockerfile -t pcgd .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /out/pcgd ./cmd/pcgd \
 && mkdir -p /own/tmp /own/var/lib/pcgd /own/var/cache/pcgd

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/pcgd /usr/local/bin/pcgd
# Plugins keep their sockets in /tmp.
COPY --from=build --chown=65532:65532 /own/ /
ENV PATH=/usr/local/bin PCGD_CACHE_DIR=/var/cache/pcgd
USER 65532:65532
VOLUME /var/lib/pcgd
EXPOSE 7420 7421
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
  CMD ["pcgd", "health", "--no-verify", "127.0.0.1:7420"]
ENTRYPOINT ["pcgd"]
CMD ["serve", "/etc/pcgd/recipe.hcl", "--state", "/var/lib/pcgd", "--listen", ":7420", "--http", ":7421", \
     "--tls-cert", "/etc/pcgd/secrets/tls.crt", "--tls-key", "/etc/pcgd/secrets/tls.key", \
     "--admin-token-file", "/etc/pcgd/secrets/admin.token"]
