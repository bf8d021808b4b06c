FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 MUSTERHALL_DATA_DIR=/data

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --uid 10001 hall && install -d -o hall -m 700 /data

USER hall
WORKDIR /data
EXPOSE 8000
CMD ["musterhall", "serve"]
