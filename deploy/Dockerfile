# From the checkout's root: docker build -f deploy/Dockerfile -t shortlink .
ARG BASE=docker.io/library/debian:13-slim

FROM $BASE AS runtime
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends openjdk-21-jre-headless curl \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/*

FROM runtime AS build
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends openjdk-21-jdk-headless maven
WORKDIR /src
COPY . .
RUN mvn -B -ntp -q -Dquick -Dmaven.test.skip package \
    && mkdir /out && cp -r target/shortlink.war target/payara-micro.jar payara deploy/bin /out \
    && chmod -R a+rX /out && chmod 755 /out/bin/*

FROM runtime
COPY --from=build /out /opt/shortlink
# A container's loopback is out of reach. Where the port is published decides who can connect.
ENV SHORTLINK_LISTEN_ADDRESS=0.0.0.0 SHORTLINK_PORT=8080
# Clicks wait here while PostgreSQL is down.
ENV SHORTLINK_STATE_DIR=/var/lib/shortlink
RUN install -d -m 700 -o 10001 -g 10001 /var/lib/shortlink
VOLUME /var/lib/shortlink
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --start-period=2m CMD /opt/shortlink/bin/is-live $SHORTLINK_PORT
ENTRYPOINT ["/opt/shortlink/bin/container"]
