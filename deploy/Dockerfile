# From the checkout's root: docker build -f deploy/Dockerfile -t shortlink .

FROM maven:3.9-eclipse-temurin-21 AS build
WORKDIR /src
COPY pom.xml ./
COPY .mvn .mvn
COPY payara payara
COPY sql sql
COPY webapp webapp
COPY src/main src/main
RUN mvn -B -ntp -Dquick -DskipTests package
# A container's loopback is out of reach. Where the port is published decides who can connect.
RUN sed -i 's/address=127.0.0.1$/address=0.0.0.0/' payara/preboot.txt

FROM eclipse-temurin:21-jre
WORKDIR /opt/shortlink
COPY --from=build /src/target/shortlink.war /src/target/payara-micro.jar ./
COPY --from=build /src/payara payara
COPY --chmod=755 <<'SCRIPT' /usr/local/bin/shortlink
#!/bin/bash
# Payara unpacks itself at each start, and a killed node leaves that behind in a container that is restarted.
work=/tmp/shortlink
rm -rf "$work" && mkdir -m 700 "$work" || exit

java @payara/jvm.options -Djava.io.tmpdir="$work" -jar payara-micro.jar \
    --nohazelcast --disablephonehome --port 8080 \
    --prebootcommandfile payara/preboot.txt --postdeploycommandfile payara/postdeploy.txt \
    --logproperties payara/logging.properties --contextroot / --deploy shortlink.war "$@" &
child=$!
trap 'kill "$child"; wait "$child"; exit' TERM INT
wait "$child"
status=$?

# Docker's restart policies cannot leave out one exit status, so compose.yaml asks for this instead.
if [ "$status" = 78 ] && [ "$WAIT_AFTER_BAD_SETTING" = true ]; then
    echo "ShortLink will not try again. Correct the setting, and create the container anew." >&2
    sleep infinity &
    child=$!
    wait "$child"
fi
exit "$status"
SCRIPT
# Clicks wait here while PostgreSQL is down.
ENV SHORTLINK_STATE_DIR=/var/lib/shortlink
RUN install -d -m 700 -o 10001 -g 10001 /var/lib/shortlink
VOLUME /var/lib/shortlink
USER 10001:10001
EXPOSE 8080
# The port opens only once the WAR is deployed.
HEALTHCHECK --start-period=2m CMD ["bash", "-c", ": < /dev/tcp/127.0.0.1/8080"]
ENTRYPOINT ["shortlink"]
