# minhp with a toolchain for each language, for a system that cannot confine solutions by itself.
# docs/sandbox.md has the commands.

FROM rust:1-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jdk-headless golang-go mono-mcs nodejs python3 \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN cargo install --locked --path /source/crates/minhp-cli && rm -rf /source
WORKDIR /work
ENTRYPOINT ["minhp"]
