# Build from the top of the repository: docker build -f deploy/Dockerfile .

# The kernels are compiled for a level of CPU that every server has, so that the image's cache is found on all of them.
FROM python:3.11-slim AS base-amd64
ENV NUMBA_CPU_NAME=x86-64-v2 NUMBA_CPU_FEATURES=+popcnt
FROM python:3.11-slim AS base-arm64
ENV NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES=+neon

FROM base-${TARGETARCH:-amd64}

COPY pyproject.toml requirements-dev.txt README.md /source/
COPY solvitaire /source/solvitaire
COPY workers /source/workers
COPY corpora/dailies.cards /source/corpora/
RUN pip install --no-cache-dir --constraint /source/requirements-dev.txt /source \
    && useradd --create-home --uid 10001 solvitaire \
    && install --directory --owner solvitaire /games

USER solvitaire
WORKDIR /home/solvitaire
RUN solvitaire-worker --compile && mkdir --parents .local/share/solvitaire

EXPOSE 9580
ENTRYPOINT ["solvitaire-worker", "--out", "/games", "--metrics-host", "0.0.0.0", "--metrics-port", "9580"]
