package shortlink.platform.payara;

import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;

/** A CDI extension, because that is the first code of a WAR that a server runs. */
public class EarlyStart implements Extension {
  void begin(@Observes BeforeBeanDiscovery first) {
    PayaraMicro.guardTheStart();
  }
}
