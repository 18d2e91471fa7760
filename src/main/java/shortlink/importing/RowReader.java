package shortlink.importing;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Row;
import shortlink.importing.file.Source;
import shortlink.link.LinkEdit;
import shortlink.link.LinkUpdates;
import shortlink.link.NewLink;
import shortlink.link.model.Alias;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkName;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/** Turns rows into requests for links. Whether those may exist is for {@code Links} to say. */
final class RowReader {
  /**
   * What a row asks for.
   *
   * @param links more than one if the row has several addresses; the last has the clicks. None if
   *     it is an alias of another row.
   * @param whyDisabled set if the links arrive disabled
   * @param notes what else differs from the row
   * @param edit what it changes in a link that exists, if the import updates
   */
  public record Reading(
      List<NewLink> links, @Nullable String whyDisabled, List<String> notes, @Nullable Edit edit) {}

  /** The file's own columns, and what differs from them. */
  public record Edit(LinkUpdates.Wanted wanted, List<String> notes) {}

  private final Columns columns;
  private final Source source;
  private final Dates dates;
  private final SwitchReader switches;
  private final DomainAssignment assignment;
  private final ImportOwnership ownership;
  private final ImportOptions options;
  private final GolinkAliases golinks;

  /** The link's fields that the file can give. Whether it is enabled is for {@link #switches}. */
  private final Map<LinkField<?>, Field> linkFields = new LinkedHashMap<>();

  RowReader(
      FileInspection file,
      ImportOptions options,
      DomainAssignment assignment,
      ImportOwnership ownership)
      throws IOException {
    this.golinks = new GolinkAliases(file.table());
    this.columns = file.table().columns();
    this.source = columns.source();
    this.dates = file.dates();
    this.switches = new SwitchReader(columns, dates);
    this.options = options;
    this.assignment = assignment;
    this.ownership = ownership;
    for (LinkField<?> field : LinkField.SHOWN) {
      Field column = Field.named(field.name()).orElseThrow();
      // The import's own tag needs no column.
      if (column == Field.TAGS
          || (column != Field.ENABLED && columns.indexes().containsKey(column))) {
        linkFields.put(field, column);
      }
    }
  }

  /** Or a {@link Problem} that says why the row is rejected. */
  Reading read(Row row) {
    if (columns.indexes().containsKey(Field.TARGET) && columns.cell(row, Field.TARGET).isEmpty()) {
      // Checked first, since an empty target is the clearest reason to reject a row of totals or
      // units.
      throw Problem.invalid(Field.TARGET.apiName, "The cell is empty, so this row is not a link.");
    }
    List<Address> addresses = Address.of(row, columns, assignment.contextPath());
    assignment.count(addresses);
    Optional<Slug> link = golinks.linkOf(addresses.getFirst().slug());
    if (link.isPresent()) {
      return new Reading(
          List.of(),
          null,
          List.of(
              "It is an alias of " + link.get() + ", and arrives only together with that link."),
          null);
    }
    var notes = new ArrayList<String>();
    NewLink.Past past = past(row, notes);
    String whyDisabled = switches.whyDisabled(row, past.clicks(), notes);
    LinkEdit fields = fields(row, notes).set(LinkField.ENABLED, whyDisabled == null);
    // Two addresses may differ only in hosts that are not ours, and so become one.
    var distinct = new LinkedHashMap<String, NewLink>();
    for (Address address : addresses) {
      Domain domain = assignment.domainFor(address.host());
      Slug slug = address.slug();
      if (slug != null && source.ignoresCase() && !slug.equals(slug.lowerCase())) {
        slug = slug.lowerCase();
        notes.add(
            "The slug is now in lower case, so that it works in any case, as in "
                + source.service
                + ".");
      }
      distinct.put(
          domain.id() + "/" + slug,
          new NewLink(domain, slug, fields, new NewLink.Past(past.createdAt(), 0, 0)));
    }
    var links = new ArrayList<>(distinct.values());
    NewLink last = links.removeLast();
    links.add(
        new NewLink(last.domain(), last.slug(), fields, past).withAliases(aliases(row, last)));
    return new Reading(
        links,
        whyDisabled,
        notes.stream().distinct().toList(),
        options.updates() ? edit(row) : null);
  }

  /** An empty cell resets its field, but leaves the owner and the team. */
  private Edit edit(Row row) {
    var notes = new ArrayList<String>();
    var edit = new LinkEdit();
    var cells = new RowFields(row, columns, dates, options.tag(), notes);
    linkFields.forEach(
        (field, column) -> {
          if (!columns.indexes().containsKey(column)) {
            edit.addAndRemoveTags(Stream.ofNullable(options.tag()).toList(), List.of());
          } else if (field.is(LinkField.Trait.DESCRIPTIVE)) {
            optional(column, () -> edit.read(field, cells), notes);
          } else {
            edit.read(field, cells);
          }
        });
    Optional.ofNullable(switches.isEnabled(row))
        .ifPresent(enabled -> edit.set(LinkField.ENABLED, enabled));
    switches.isPermanent(row).ifPresent(permanent -> edit.set(LinkField.PERMANENT, permanent));
    ownership.reassign(edit, columns.cell(row, Field.OWNER), columns.cell(row, Field.TEAM), notes);
    Long version = columns.value(row, Field.VERSION, Cells::count);
    return new Edit(new LinkUpdates.Wanted(edit, version, switches.hadPassword(row)), notes);
  }

  /** JSON as the export writes it, or slugs and short URLs between commas, bars or spaces. */
  private List<Alias> aliases(Row row, NewLink link) {
    String cell = columns.cell(row, Field.ALIASES);
    var labels = new LinkedHashMap<LinkName, @Nullable String>();
    try {
      if (cell.startsWith("[")) {
        for (JsonInput alias : RowFields.parse("aliases", cell).objects("aliases")) {
          var address =
              new Address(
                  Objects.toString(alias.string("domain"), ""),
                  Slug.chosen(alias.requiredString("slug")));
          labels.put(nameOf(address, link), Alias.checkedLabel(alias.string("label")));
        }
      } else {
        Address.several(cell, "", assignment.contextPath())
            .forEach(address -> labels.put(nameOf(address, link), null));
      }
    } catch (Problem unreadable) {
      throw unreadable.at(Field.ALIASES.apiName);
    }
    golinks.of(link.slug()).forEach(slug -> labels.put(new LinkName(link.domain(), slug), null));
    // Addresses on hosts that are not ours may have become one with the link's own.
    labels
        .keySet()
        .removeIf(name -> name.domain().equals(link.domain()) && name.slug().equals(link.slug()));
    var aliases = new ArrayList<Alias>();
    labels.forEach((name, label) -> aliases.add(new Alias(aliases.size() + 1, name, label)));
    return aliases;
  }

  private LinkName nameOf(Address alias, NewLink link) {
    return new LinkName(
        alias.host().isEmpty() ? link.domain() : assignment.domainFor(alias.host()),
        Objects.requireNonNull(alias.slug()));
  }

  private NewLink.Past past(Row row, List<String> notes) {
    // A count affects visitors only under a limit.
    boolean limited = columns.value(row, Field.MAX_CLICKS, Cells::count) != null;
    long clicks =
        Objects.requireNonNullElse(
            limited
                ? columns.value(row, Field.CLICKS, Cells::count)
                : optional(
                    Field.CLICKS, () -> columns.value(row, Field.CLICKS, Cells::count), notes),
            0L);
    long bots =
        Objects.requireNonNullElse(
            optional(
                Field.BOT_CLICKS, () -> columns.value(row, Field.BOT_CLICKS, Cells::count), notes),
            0L);
    Instant createdAt =
        optional(Field.CREATED, () -> columns.value(row, Field.CREATED, dates::readPast), notes);
    if (limited && bots > 0 && source.limitCountsBots()) {
      notes.add(
          "Its bots' visits count as clicks, because they counted towards its limit in "
              + source.service
              + ".");
      return new NewLink.Past(createdAt, clicks + bots, 0);
    }
    return new NewLink.Past(createdAt, clicks, bots);
  }

  private LinkEdit fields(Row row, List<String> notes) {
    LinkEdit edit =
        new LinkEdit()
            .set(
                LinkField.FORWARD_QUERY,
                Objects.requireNonNullElse(options.forwardQuery(), source.forwardsQuery()))
            .set(LinkField.REPLACE_QUERY, source.replacesQuery())
            .set(LinkField.FORWARD_PATH, source.forwardsPath())
            .set(LinkField.PERMANENT, switches.isPermanent(row).orElse(false));
    var cells = new RowFields(row, columns, dates, options.tag(), notes);
    linkFields.forEach((field, column) -> copy(field, column, cells, edit, notes));
    ownership.assign(edit, columns.cell(row, Field.OWNER), columns.cell(row, Field.TEAM), notes);
    return edit;
  }

  private <T> void copy(
      LinkField<T> field, Field column, RowFields cells, LinkEdit edit, List<String> notes) {
    T value =
        field.is(LinkField.Trait.DESCRIPTIVE)
            ? optional(column, () -> field.read(cells), notes)
            : field.read(cells);
    if (value != null) {
      edit.set(field, value);
    }
  }

  /** For a cell that no visitor depends on, which never costs the link. */
  private <T> @Nullable T optional(Field field, Supplier<@Nullable T> reader, List<String> notes) {
    try {
      return reader.get();
    } catch (Problem unreadable) {
      notes.add(columns.nameOf(field) + " was left out: " + unreadable.detail());
      return null;
    }
  }
}
