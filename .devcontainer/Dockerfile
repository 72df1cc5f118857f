# For `knn grade --container`, and for the dev container. It holds Python and the libraries only.
ARG PYTHON=3.13
FROM python:${PYTHON}-slim

# `knn grade` gives the versions that the instructor has, such as "numpy==2.2.0 scipy==1.15.0".
ARG PINS=""
ENV VENV=/opt/venv PATH=/opt/venv/bin:$PATH

RUN apt-get update \
    && apt-get install --yes --no-install-recommends git make \
    && rm -r /var/lib/apt/lists/*

COPY pyproject.toml /opt/
RUN python3 -m venv $VENV \
    && python -c "import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)['project']['dependencies'], sep='\n')" \
        < /opt/pyproject.toml > /opt/requirements.txt \
    && pip install --no-cache-dir --requirement /opt/requirements.txt $PINS

# A folder shared from a laptop may ignore permissions, so the course is mounted below this one.
RUN mkdir --mode 700 /private
