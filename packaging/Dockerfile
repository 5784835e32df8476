# Build from the committed files, which leaves your own keys out:
#   git archive HEAD | docker build -f packaging/Dockerfile -t tavern -
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --path . --root /usr/local

FROM debian:bookworm-slim
# The certificates are for the download of Dixit's model.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /var/lib/tavern tavern
COPY --from=build /usr/local/bin/tavern /usr/local/bin/
USER tavern
ENV TAVERN_HOME=/var/lib/tavern
VOLUME /var/lib/tavern
EXPOSE 2222 8222
ENTRYPOINT ["tavern"]
