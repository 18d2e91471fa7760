package shortlink.job;

import shortlink.platform.json.TextValue;
import shortlink.platform.text.Text;

/** A failed job keeps the changes that it made. */
public enum JobState implements TextValue {
  RUNNING,
  DONE,
  FAILED;

  @Override
  public String toString() {
    return Text.word(this);
  }
}
