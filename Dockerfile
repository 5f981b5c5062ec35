FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/tirada \
 && /opt/tirada/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/tirada /opt/tirada
RUN useradd --uid 10001 --create-home --home-dir /data tirada
ENV PATH=/opt/tirada/bin:$PATH TIRADA_DATA_DIR=/data PYTHONUNBUFFERED=1
USER tirada
WORKDIR /data
VOLUME /data
EXPOSE 8000
# By itself the image is the one-process site on SQLite. docker-compose.yml runs the larger shape.
CMD ["tirada", "serve", "--host", "0.0.0.0"]
