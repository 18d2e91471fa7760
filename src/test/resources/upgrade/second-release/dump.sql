SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;

CREATE FUNCTION public.click_people(counts text, first integer, last integer) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
  select coalesce(sum(split_part(line, E'\t', 2)::bigint), 0)::bigint from unnest(string_to_array(counts, E'\n')) line
  where case when line like 'p%' then substr(split_part(line, E'\t', 1), 2)::integer between first and last - 1 end
$$;

CREATE FUNCTION public.click_regroup() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  insert into click_inbox values ((to_jsonb(old) ->> tg_argv[0])::bigint, 0, '', 0);
  return null;
end $$;

CREATE FUNCTION public.feed_row() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  insert into change_feed (kind, keys)
  values (tg_table_name, array[coalesce(to_json(old)::text, ''), coalesce(to_json(new)::text, '')]);
  return null;
end $$;

CREATE FUNCTION public.folded_name(name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
  select translate(lower(name collate "C"),
    'µÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆĈĊČĎĐĒĔĖĘĚĜĞĠĢĤĦĨĪĬĮİıĲĴĶĹĻĽĿŁŃŅŇŊŌŎŐŒŔŖŘŚŜŞŠŢŤŦŨŪŬŮŰŲŴŶŸŹŻŽſƁƂƄƆ'
    'ƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƠƢƤƦƧƩƬƮƯƱƲƳƵƷƸƼǄǅǇǈǊǋǍǏǑǓǕǗǙǛǞǠǢǤǦǨǪǬǮǱǲǴǶǷǸǺǼǾȀȂȄȆȈȊȌȎȐȒȔȖȘȚȜȞȠȢȤȦȨȪȬȮȰȲȺȻȽȾɁɃɄɅɆɈ'
    'ɊɌɎͰͲͶͿΆΈΉΊΌΎΏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΪΫςϏϐϑϕϖϘϚϜϞϠϢϤϦϨϪϬϮϰϱϴϵϷϹϺϽϾϿЀЁЂЃЄЅІЇЈЉЊЋЌЍЎЏАБВГДЕЖЗИЙКЛМНОП'
    'РСТУФХЦЧШЩЪЫЬЭЮЯѠѢѤѦѨѪѬѮѰѲѴѶѸѺѼѾҀҊҌҎҐҒҔҖҘҚҜҞҠҢҤҦҨҪҬҮҰҲҴҶҸҺҼҾӀӁӃӅӇӉӋӍӐӒӔӖӘӚӜӞӠӢӤӦӨӪӬӮӰӲӴӶӸӺӼӾԀԂԄԆԈԊԌԎ'
    'ԐԒԔԖԘԚԜԞԠԢԤԦԨԪԬԮԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖႠႡႢႣႤႥႦႧႨႩႪႫႬႭႮႯႰႱႲႳႴႵႶႷႸႹႺႻႼႽႾႿჀჁჂჃჄჅჇჍᎠᎡᎢᎣᎤᎥ'
    'ᎦᎧᎨᎩᎪᎫᎬᎭᎮᎯᎰᎱᎲᎳᎴᎵᎶᎷᎸᎹᎺᎻᎼᎽᎾᎿᏀᏁᏂᏃᏄᏅᏆᏇᏈᏉᏊᏋᏌᏍᏎᏏᏐᏑᏒᏓᏔᏕᏖᏗᏘᏙᏚᏛᏜᏝᏞᏟᏠᏡᏢᏣᏤᏥᏦᏧᏨᏩᏪᏫᏬᏭᏮᏯᏰᏱᏲᏳᏴᏵᲀᲁᲂᲃᲄᲅᲆᲇᲈᲐᲑᲒᲓᲔᲕᲖᲗᲘᲙᲚ'
    'ᲛᲜᲝᲞᲟᲠᲡᲢᲣᲤᲥᲦᲧᲨᲩᲪᲫᲬᲭᲮᲯᲰᲱᲲᲳᲴᲵᲶᲷᲸᲹᲺᲽᲾᲿḀḂḄḆḈḊḌḎḐḒḔḖḘḚḜḞḠḢḤḦḨḪḬḮḰḲḴḶḸḺḼḾṀṂṄṆṈṊṌṎṐṒṔṖṘṚṜṞṠṢṤṦṨṪṬṮṰṲṴṶṸṺṼṾẀ'
    'ẂẄẆẈẊẌẎẐẒẔẛẞẠẢẤẦẨẪẬẮẰẲẴẶẸẺẼẾỀỂỄỆỈỊỌỎỐỒỔỖỘỚỜỞỠỢỤỦỨỪỬỮỰỲỴỶỸỺỼỾἈἉἊἋἌἍἎἏἘἙἚἛἜἝἨἩἪἫἬἭἮἯἸἹἺἻἼἽἾἿὈὉὊὋὌὍὙὛὝὟ'
    'ὨὩὪὫὬὭὮὯᾈᾉᾊᾋᾌᾍᾎᾏᾘᾙᾚᾛᾜᾝᾞᾟᾨᾩᾪᾫᾬᾭᾮᾯᾸᾹᾺᾼῈῊῌῘῙῚῨῩῪῬῸῺῼℲↃⰀⰁⰂⰃⰄⰅⰆⰇⰈⰉⰊⰋⰌⰍⰎⰏⰐⰑⰒⰓⰔⰕⰖⰗⰘⰙⰚⰛⰜⰝⰞⰟⰠⰡⰢⰣⰤⰥⰦⰧⰨⰩⰪⰫⰬⰭⰮⱠⱢ'
    'ⱣⱤⱧⱩⱫⱭⱮⱯⱰⱲⱵⱾⱿⲀⲂⲄⲆⲈⲊⲌⲎⲐⲒⲔⲖⲘⲚⲜⲞⲠⲢⲤⲦⲨⲪⲬⲮⲰⲲⲴⲶⲸⲺⲼⲾⳀⳂⳄⳆⳈⳊⳌⳎⳐⳒⳔⳖⳘⳚⳜⳞⳠⳢⳫⳭⳲꙀꙂꙄꙆꙈꙊꙌꙎꙐꙒꙔꙖꙘꙚꙜꙞꙠꙢꙤꙦꙨꙪꙬꚀꚂꚄꚆꚈꚊꚌꚎꚐꚒꚔ'
    'ꚖꚘꚚꜢꜤꜦꜨꜪꜬꜮꜲꜴꜶꜸꜺꜼꜾꝀꝂꝄꝆꝈꝊꝌꝎꝐꝒꝔꝖꝘꝚꝜꝞꝠꝢꝤꝦꝨꝪꝬꝮꝹꝻꝽꝾꞀꞂꞄꞆꞋꞍꞐꞒꞖꞘꞚꞜꞞꞠꞢꞤꞦꞨꞪꞫꞬꞭꞮꞰꞱꞲꞳꞴꞶꞸꞺꞼꞾꟂꟄꟅꟆꟇꟉꟵＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯ'
    'ＰＱＲＳＴＵＶＷＸＹＺ𐐀𐐁𐐂𐐃𐐄𐐅𐐆𐐇𐐈𐐉𐐊𐐋𐐌𐐍𐐎𐐏𐐐𐐑𐐒𐐓𐐔𐐕𐐖𐐗𐐘𐐙𐐚𐐛𐐜𐐝𐐞𐐟𐐠𐐡𐐢𐐣𐐤𐐥𐐦𐐧𐒰𐒱𐒲𐒳𐒴𐒵𐒶𐒷𐒸𐒹𐒺𐒻𐒼𐒽𐒾𐒿𐓀𐓁𐓂𐓃𐓄𐓅𐓆𐓇𐓈𐓉𐓊𐓋𐓌𐓍𐓎𐓏𐓐𐓑𐓒𐓓𐲀𐲁𐲂𐲃𐲄𐲅𐲆𐲇𐲈𐲉𐲊𐲋𐲌'
    '𐲍𐲎𐲏𐲐𐲑𐲒𐲓𐲔𐲕𐲖𐲗𐲘𐲙𐲚𐲛𐲜𐲝𐲞𐲟𐲠𐲡𐲢𐲣𐲤𐲥𐲦𐲧𐲨𐲩𐲪𐲫𐲬𐲭𐲮𐲯𐲰𐲱𐲲𑢠𑢡𑢢𑢣𑢤𑢥𑢦𑢧𑢨𑢩𑢪𑢫𑢬𑢭𑢮𑢯𑢰𑢱𑢲𑢳𑢴𑢵𑢶𑢷𑢸𑢹𑢺𑢻𑢼𑢽𑢾𑢿𖹀𖹁𖹂𖹃𖹄𖹅𖹆𖹇𖹈𖹉𖹊𖹋𖹌𖹍𖹎𖹏𖹐𖹑𖹒𖹓𖹔𖹕𖹖𖹗𖹘𖹙𖹚𖹛𖹜𖹝'
    '𖹞𖹟𞤀𞤁𞤂𞤃𞤄𞤅𞤆𞤇𞤈𞤉𞤊𞤋𞤌𞤍𞤎𞤏𞤐𞤑𞤒𞤓𞤔𞤕𞤖𞤗𞤘𞤙𞤚𞤛𞤜𞤝𞤞𞤟𞤠𞤡',
    'μàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþāăąćĉċčďđēĕėęěĝğġģĥħĩīĭįiiĳĵķĺļľŀłńņňŋōŏőœŕŗřśŝşšţťŧũūŭůűųŵŷÿźżžsɓƃƅɔ'
    'ƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵơƣƥʀƨʃƭʈưʊʋƴƶʒƹƽǆǆǉǉǌǌǎǐǒǔǖǘǚǜǟǡǣǥǧǩǫǭǯǳǳǵƕƿǹǻǽǿȁȃȅȇȉȋȍȏȑȓȕȗșțȝȟƞȣȥȧȩȫȭȯȱȳⱥȼƚⱦɂƀʉʌɇɉ'
    'ɋɍɏͱͳͷϳάέήίόύώαβγδεζηθικλμνξοπρστυφχψωϊϋσϗβθφπϙϛϝϟϡϣϥϧϩϫϭϯκρθεϸϲϻͻͼͽѐёђѓєѕіїјљњћќѝўџабвгдежзийклмноп'
    'рстуфхцчшщъыьэюяѡѣѥѧѩѫѭѯѱѳѵѷѹѻѽѿҁҋҍҏґғҕҗҙқҝҟҡңҥҧҩҫҭүұҳҵҷҹһҽҿӏӂӄӆӈӊӌӎӑӓӕӗәӛӝӟӡӣӥӧөӫӭӯӱӳӵӷӹӻӽӿԁԃԅԇԉԋԍԏ'
    'ԑԓԕԗԙԛԝԟԡԣԥԧԩԫԭԯաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆⴀⴁⴂⴃⴄⴅⴆⴇⴈⴉⴊⴋⴌⴍⴎⴏⴐⴑⴒⴓⴔⴕⴖⴗⴘⴙⴚⴛⴜⴝⴞⴟⴠⴡⴢⴣⴤⴥⴧⴭꭰꭱꭲꭳꭴꭵ'
    'ꭶꭷꭸꭹꭺꭻꭼꭽꭾꭿꮀꮁꮂꮃꮄꮅꮆꮇꮈꮉꮊꮋꮌꮍꮎꮏꮐꮑꮒꮓꮔꮕꮖꮗꮘꮙꮚꮛꮜꮝꮞꮟꮠꮡꮢꮣꮤꮥꮦꮧꮨꮩꮪꮫꮬꮭꮮꮯꮰꮱꮲꮳꮴꮵꮶꮷꮸꮹꮺꮻꮼꮽꮾꮿᏸᏹᏺᏻᏼᏽвдосттъѣꙋაბგდევზთიკლ'
    'მნოპჟრსტუფქღყშჩცძწჭხჯჰჱჲჳჴჵჶჷჸჹჺჽჾჿḁḃḅḇḉḋḍḏḑḓḕḗḙḛḝḟḡḣḥḧḩḫḭḯḱḳḵḷḹḻḽḿṁṃṅṇṉṋṍṏṑṓṕṗṙṛṝṟṡṣṥṧṩṫṭṯṱṳṵṷṹṻṽṿẁ'
    'ẃẅẇẉẋẍẏẑẓẕṡßạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹỻỽỿἀἁἂἃἄἅἆἇἐἑἒἓἔἕἠἡἢἣἤἥἦἧἰἱἲἳἴἵἶἷὀὁὂὃὄὅὑὓὕὗ'
    'ὠὡὢὣὤὥὦὧᾀᾁᾂᾃᾄᾅᾆᾇᾐᾑᾒᾓᾔᾕᾖᾗᾠᾡᾢᾣᾤᾥᾦᾧᾰᾱὰᾳὲὴῃῐῑὶῠῡὺῥὸὼῳⅎↄⰰⰱⰲⰳⰴⰵⰶⰷⰸⰹⰺⰻⰼⰽⰾⰿⱀⱁⱂⱃⱄⱅⱆⱇⱈⱉⱊⱋⱌⱍⱎⱏⱐⱑⱒⱓⱔⱕⱖⱗⱘⱙⱚⱛⱜⱝⱞⱡɫ'
    'ᵽɽⱨⱪⱬɑɱɐɒⱳⱶȿɀⲁⲃⲅⲇⲉⲋⲍⲏⲑⲓⲕⲗⲙⲛⲝⲟⲡⲣⲥⲧⲩⲫⲭⲯⲱⲳⲵⲷⲹⲻⲽⲿⳁⳃⳅⳇⳉⳋⳍⳏⳑⳓⳕⳗⳙⳛⳝⳟⳡⳣⳬⳮⳳꙁꙃꙅꙇꙉꙋꙍꙏꙑꙓꙕꙗꙙꙛꙝꙟꙡꙣꙥꙧꙩꙫꙭꚁꚃꚅꚇꚉꚋꚍꚏꚑꚓꚕ'
    'ꚗꚙꚛꜣꜥꜧꜩꜫꜭꜯꜳꜵꜷꜹꜻꜽꜿꝁꝃꝅꝇꝉꝋꝍꝏꝑꝓꝕꝗꝙꝛꝝꝟꝡꝣꝥꝧꝩꝫꝭꝯꝺꝼᵹꝿꞁꞃꞅꞇꞌɥꞑꞓꞗꞙꞛꞝꞟꞡꞣꞥꞧꞩɦɜɡɬɪʞʇʝꭓꞵꞷꞹꞻꞽꞿꟃꞔʂᶎꟈꟊꟶａｂｃｄｅｆｇｈｉｊｋｌｍｎｏ'
    'ｐｑｒｓｔｕｖｗｘｙｚ𐐨𐐩𐐪𐐫𐐬𐐭𐐮𐐯𐐰𐐱𐐲𐐳𐐴𐐵𐐶𐐷𐐸𐐹𐐺𐐻𐐼𐐽𐐾𐐿𐑀𐑁𐑂𐑃𐑄𐑅𐑆𐑇𐑈𐑉𐑊𐑋𐑌𐑍𐑎𐑏𐓘𐓙𐓚𐓛𐓜𐓝𐓞𐓟𐓠𐓡𐓢𐓣𐓤𐓥𐓦𐓧𐓨𐓩𐓪𐓫𐓬𐓭𐓮𐓯𐓰𐓱𐓲𐓳𐓴𐓵𐓶𐓷𐓸𐓹𐓺𐓻𐳀𐳁𐳂𐳃𐳄𐳅𐳆𐳇𐳈𐳉𐳊𐳋𐳌'
    '𐳍𐳎𐳏𐳐𐳑𐳒𐳓𐳔𐳕𐳖𐳗𐳘𐳙𐳚𐳛𐳜𐳝𐳞𐳟𐳠𐳡𐳢𐳣𐳤𐳥𐳦𐳧𐳨𐳩𐳪𐳫𐳬𐳭𐳮𐳯𐳰𐳱𐳲𑣀𑣁𑣂𑣃𑣄𑣅𑣆𑣇𑣈𑣉𑣊𑣋𑣌𑣍𑣎𑣏𑣐𑣑𑣒𑣓𑣔𑣕𑣖𑣗𑣘𑣙𑣚𑣛𑣜𑣝𑣞𑣟𖹠𖹡𖹢𖹣𖹤𖹥𖹦𖹧𖹨𖹩𖹪𖹫𖹬𖹭𖹮𖹯𖹰𖹱𖹲𖹳𖹴𖹵𖹶𖹷𖹸𖹹𖹺𖹻𖹼𖹽'
    '𖹾𖹿𞤢𞤣𞤤𞤥𞤦𞤧𞤨𞤩𞤪𞤫𞤬𞤭𞤮𞤯𞤰𞤱𞤲𞤳𞤴𞤵𞤶𞤷𞤸𞤹𞤺𞤻𞤼𞤽𞤾𞤿𞥀𞥁𞥂𞥃')
$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.link (
    id bigint NOT NULL,
    domain_id integer NOT NULL,
    slug text NOT NULL COLLATE pg_catalog."C",
    slug_fold text NOT NULL COLLATE pg_catalog."C",
    owner_id bigint,
    target_url text NOT NULL,
    title text,
    tags text[] NOT NULL,
    enabled boolean NOT NULL,
    starts_at timestamp with time zone,
    expires_at timestamp with time zone,
    max_clicks bigint,
    uses bigint NOT NULL,
    password_hash text,
    forward_query boolean NOT NULL,
    permanent boolean NOT NULL,
    rules text NOT NULL,
    split text NOT NULL,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    deleted_at timestamp with time zone,
    search_text text COLLATE pg_catalog."C",
    forward_path boolean DEFAULT false NOT NULL,
    leads_to text[],
    team_id bigint,
    gone_url text,
    external_id text,
    watch boolean DEFAULT false NOT NULL,
    ban_reason text,
    erased boolean DEFAULT false NOT NULL
);

CREATE FUNCTION public.link_json(l public.link) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
  select ((to_jsonb(l) - 'search_text') || jsonb_build_object('rules', l.rules::jsonb, 'split', l.split::jsonb))::text
$$;

CREATE FUNCTION public.take_position() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  with counter as (update change_feed_counter set position = position + 1 returning position)
  update change_feed set position = counter.position from counter where id = new.id;
  return null;
end $$;

CREATE FUNCTION public.user_named(typed text) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
  select id from app_user where folded_name(name) = folded_name(typed)
  order by name = typed desc, namesake limit 1
$$;

CREATE TABLE public.abuse_key (
    only_row boolean DEFAULT true NOT NULL,
    secret text NOT NULL,
    CONSTRAINT abuse_key_only_row_check CHECK (only_row)
);

CREATE TABLE public.api_key (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    key_hash text NOT NULL,
    can_write boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    team_id bigint,
    expires_at timestamp with time zone,
    prefix text,
    last_used_at timestamp with time zone,
    made_by_key_id bigint
);

ALTER TABLE public.api_key ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_key_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.app_user (
    id bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    enabled boolean DEFAULT true NOT NULL,
    password_hash text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    namesake integer DEFAULT 0 NOT NULL,
    last_sign_in_at timestamp with time zone,
    issuer text,
    subject text,
    by_group boolean DEFAULT false NOT NULL,
    admin_by_group boolean DEFAULT false NOT NULL,
    CONSTRAINT app_user_role_check CHECK ((role = ANY (ARRAY['admin'::text, 'member'::text])))
);

ALTER TABLE public.app_user ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.app_user_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.audit_entry (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text,
    key_id bigint,
    action text NOT NULL,
    subject text NOT NULL,
    details jsonb NOT NULL,
    hour timestamp with time zone
);

ALTER TABLE public.audit_entry ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.blocked_host (
    host text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.bulk_job (
    id uuid NOT NULL,
    user_id bigint NOT NULL,
    key_team_id bigint,
    progress text NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.change_feed (
    id bigint NOT NULL,
    "position" bigint,
    stamp bigint DEFAULT (((1)::double precision + (random() * ('9000000000000000'::numeric)::double precision)))::bigint NOT NULL,
    kind text NOT NULL,
    keys text[] DEFAULT '{}'::text[] NOT NULL,
    added_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT change_feed_kind_check CHECK ((kind = ANY (ARRAY['link'::text, 'new_link'::text, 'domain'::text, 'blocked_host'::text, 'all'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', vacuum_truncate=off);

CREATE TABLE public.change_feed_counter (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT change_feed_counter_only_row_check CHECK (only_row)
);

CREATE VIEW public.change_feed_head AS
 SELECT change_feed."position",
    change_feed.stamp
   FROM public.change_feed
  WHERE (change_feed."position" IS NOT NULL)
  ORDER BY change_feed."position" DESC
 LIMIT 1;

ALTER TABLE public.change_feed ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.change_feed_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.click_batch (
    id uuid NOT NULL,
    adopted text,
    written_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.click_group_day (
    workspace_id bigint NOT NULL,
    owner_id bigint NOT NULL,
    tag text NOT NULL COLLATE pg_catalog."C",
    start integer NOT NULL,
    domain_id integer NOT NULL,
    times text NOT NULL,
    details text NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE ONLY public.click_group_day ALTER COLUMN details SET STORAGE EXTERNAL;

CREATE TABLE public.click_inbox (
    link_id bigint NOT NULL,
    quarter integer NOT NULL,
    profile text NOT NULL,
    clicks bigint NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000', vacuum_truncate=off);

CREATE TABLE public.click_membership (
    link_id bigint NOT NULL,
    workspace_id bigint NOT NULL,
    owner_id bigint NOT NULL,
    domain_id integer NOT NULL,
    tags text[] NOT NULL
);

CREATE TABLE public.click_period (
    link_id bigint NOT NULL,
    span smallint NOT NULL,
    start integer NOT NULL,
    counts text NOT NULL,
    people bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE public.domain (
    id integer NOT NULL,
    host text NOT NULL,
    root_url text,
    not_found_url text,
    gone_url text,
    team_ids bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    name text,
    logo text,
    color text,
    contact text
);

ALTER TABLE public.domain ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.domain_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.event_chunk (
    id bigint NOT NULL,
    subscription_id uuid NOT NULL,
    last_position bigint,
    size integer NOT NULL,
    token uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    link_ids bigint[] NOT NULL,
    slugs text[] NOT NULL,
    hosts text[] NOT NULL,
    external_ids text[] NOT NULL,
    quarters integer[] NOT NULL,
    profiles text[] NOT NULL,
    clicks bigint[] NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');

ALTER TABLE public.event_chunk ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.event_chunk_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.event_erasure (
    link_id bigint NOT NULL,
    erased_at timestamp with time zone DEFAULT now() NOT NULL,
    below_id bigint DEFAULT '9223372036854775807'::bigint NOT NULL
);

CREATE TABLE public.event_feed (
    subscription_id uuid NOT NULL,
    head bigint NOT NULL,
    trimmed bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE public.fetch_host (
    host text NOT NULL,
    lease uuid NOT NULL,
    free_at timestamp with time zone NOT NULL,
    retry_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    looked_at timestamp with time zone,
    failed boolean
);

CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);

CREATE TABLE public.idempotent_request (
    id bytea NOT NULL,
    user_id bigint NOT NULL,
    claim uuid NOT NULL,
    answer bytea,
    expires_at timestamp with time zone NOT NULL,
    subjects bigint[]
);

CREATE TABLE public.import_file (
    id uuid NOT NULL,
    part integer NOT NULL,
    owner_id bigint NOT NULL,
    bytes bytea NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.import_file ALTER COLUMN bytes SET STORAGE EXTERNAL;

CREATE TABLE public.import_job (
    id uuid NOT NULL,
    owner_id bigint NOT NULL,
    dry_run boolean NOT NULL,
    state text NOT NULL,
    file_id uuid,
    file_name text,
    options text NOT NULL,
    summary text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    key_team_id bigint,
    rejected_header text,
    erased boolean DEFAULT false NOT NULL,
    CONSTRAINT import_job_state_check CHECK ((state = ANY (ARRAY['running'::text, 'done'::text, 'failed'::text])))
);

CREATE TABLE public.import_report (
    job_id uuid NOT NULL,
    part integer NOT NULL,
    lines text NOT NULL,
    rejected text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.imported_target (
    digest uuid NOT NULL,
    link_id bigint NOT NULL
);

CREATE TABLE public.imported_visit (
    link_id bigint NOT NULL,
    fingerprint bigint NOT NULL,
    counted integer NOT NULL,
    job_id uuid NOT NULL,
    met integer NOT NULL
);

CREATE TABLE public.installation (
    only_row boolean DEFAULT true NOT NULL,
    id text DEFAULT "left"(md5((gen_random_uuid())::text), 12) NOT NULL,
    CONSTRAINT installation_only_row_check CHECK (only_row)
);

CREATE TABLE public.invitation (
    id bigint NOT NULL,
    token_hash text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    user_id bigint,
    maker_id bigint NOT NULL,
    key_id bigint,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT invitation_role_check CHECK ((role = ANY (ARRAY['admin'::text, 'member'::text])))
);

ALTER TABLE public.invitation ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.invitation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.link_check (
    link_id bigint NOT NULL,
    state text,
    status integer,
    checked_at timestamp with time zone,
    moved_to text,
    targets text,
    suspect text,
    strikes integer DEFAULT 0 NOT NULL,
    suspected_at timestamp with time zone,
    struck_at timestamp with time zone,
    CONSTRAINT link_check_state_check CHECK ((state = ANY (ARRAY['ok'::text, 'broken'::text, 'unknown'::text])))
);

CREATE TABLE public.link_total (
    link_id bigint NOT NULL,
    workspace_id bigint,
    clicks bigint NOT NULL,
    bot_clicks bigint DEFAULT 0 NOT NULL,
    imported_clicks bigint NOT NULL,
    last_click_at timestamp with time zone,
    imported_bots bigint DEFAULT 0 NOT NULL
);

CREATE VIEW public.link_clicks AS
 SELECT t.link_id,
    t.workspace_id,
    t.clicks AS sort_clicks,
    (t.clicks + ( SELECT (COALESCE(sum(i.clicks), (0)::numeric))::bigint AS "coalesce"
           FROM public.click_inbox i
          WHERE ((i.link_id = t.link_id) AND (i.profile <> 'bot'::text)))) AS clicks,
    (t.bot_clicks + ( SELECT (COALESCE(sum(i.clicks), (0)::numeric))::bigint AS "coalesce"
           FROM public.click_inbox i
          WHERE ((i.link_id = t.link_id) AND (i.profile = 'bot'::text)))) AS bot_clicks,
    t.imported_clicks,
    GREATEST(t.last_click_at, ( SELECT max(LEAST(i.written_at, to_timestamp(((((i.quarter + 1))::numeric * 900.0))::double precision))) AS max
           FROM public.click_inbox i
          WHERE ((i.link_id = t.link_id) AND (i.profile <> 'bot'::text) AND (i.clicks > 0)))) AS last_click_at
   FROM public.link_total t;

ALTER TABLE public.link ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.link_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW public.link_lookup AS
 SELECT l.id,
    l.domain_id,
    l.slug,
    l.version,
    l.uses,
    (l.ban_reason IS NOT NULL) AS banned,
    false AS deleted,
    public.link_json(l.*) AS fields
   FROM public.link l
  WHERE (l.deleted_at IS NULL)
UNION ALL
 SELECT l.id,
    l.domain_id,
    l.slug,
    l.version,
    l.uses,
    true AS banned,
    true AS deleted,
    public.link_json(l.*) AS fields
   FROM public.link l
  WHERE ((l.ban_reason IS NOT NULL) AND (l.deleted_at IS NOT NULL));

CREATE TABLE public.link_tag (
    link_id bigint NOT NULL,
    tag text NOT NULL,
    workspace_id bigint,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE public.link_use (
    link_id bigint NOT NULL,
    ticket uuid NOT NULL,
    attempt uuid NOT NULL,
    is_first boolean NOT NULL,
    node uuid NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000', vacuum_truncate=off);

CREATE TABLE public.link_version (
    link_id bigint NOT NULL,
    version integer NOT NULL,
    action text NOT NULL,
    changed_by text,
    changed_at timestamp with time zone NOT NULL,
    fields text NOT NULL,
    password_hash text
);

CREATE UNLOGGED TABLE public.rehearsed_link (
    rehearsal uuid NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    domain_id integer NOT NULL,
    slug text NOT NULL,
    workspace_id bigint,
    target_url text NOT NULL,
    forward_path boolean DEFAULT false NOT NULL
);

CREATE TABLE public.shared_report (
    id bigint NOT NULL,
    token_hash text NOT NULL,
    maker_id bigint NOT NULL,
    key_id bigint,
    link_id bigint,
    tag text,
    team_id bigint,
    own boolean NOT NULL,
    owner_id bigint,
    domain_id integer,
    zone text NOT NULL,
    expires_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.shared_report ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.shared_report_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.sign_in (
    token_hash text NOT NULL,
    user_id bigint NOT NULL,
    zone text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.spent_captcha (
    challenge text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.subscription (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    user_id bigint NOT NULL,
    key_id bigint,
    key_team_id bigint,
    expires_at timestamp with time zone,
    types text[] NOT NULL,
    team_id bigint,
    own_only boolean NOT NULL,
    tag text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    url text,
    secret text NOT NULL,
    old_secret text,
    old_secret_until timestamp with time zone,
    delivered bigint DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    failing_since timestamp with time zone,
    slow boolean DEFAULT false NOT NULL,
    next_try_at timestamp with time zone DEFAULT now() NOT NULL,
    pause_notice text,
    lease uuid,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE public.target_fetch (
    link_id bigint NOT NULL,
    purpose text NOT NULL,
    host text NOT NULL,
    asked boolean NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    postponements integer DEFAULT 0 NOT NULL,
    lease uuid,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    CONSTRAINT target_fetch_purpose_check CHECK ((purpose = ANY (ARRAY['title'::text, 'check'::text])))
);

CREATE TABLE public.team (
    id bigint DEFAULT nextval('public.app_user_id_seq'::regclass) NOT NULL,
    name text NOT NULL,
    group_name text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.team_member (
    team_id bigint NOT NULL,
    user_id bigint NOT NULL,
    role text NOT NULL,
    by_group boolean DEFAULT false NOT NULL,
    CONSTRAINT team_member_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'manager'::text])))
);

CREATE TABLE public.webhook_delivery (
    id bigint NOT NULL,
    subscription_id uuid NOT NULL,
    event_id text NOT NULL,
    type text NOT NULL,
    "position" bigint,
    link_id bigint,
    at timestamp with time zone DEFAULT now() NOT NULL,
    state text NOT NULL,
    status integer,
    error text,
    CONSTRAINT webhook_delivery_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'delivered'::text, 'failed'::text])))
);

ALTER TABLE public.webhook_delivery ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhook_delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

INSERT INTO public.abuse_key VALUES
	(true, 'jDStWjhMz8Oe2N0jEVXz5nX0gUk5hNQyfscwxum9jaV');

INSERT INTO public.api_key OVERRIDING SYSTEM VALUE VALUES
	(8, 2, 'made by a key', 'd29145c97f3347f8c74f869e5bece3b4ef897c776f249d5c125a18695f140075', false, '2027-01-01 05:29:44.818256+00', 7, '2900-01-01 00:00:00+00', 'sl_RLhb8', NULL, 7),
	(9, 3, 'expired', '05150f1ce19891c21749611639b379d5d064e974bb314db382afbdd58a62f065', true, '2027-01-01 05:29:44.858948+00', NULL, '2027-01-01 05:29:47.840108+00', 'sl_JAELX', NULL, 3),
	(6, 6, 'main', '86efe3f5c9a71f2a1bb7e3d9667d751d14512514b481abb238eaf07d40bb7b93', true, '2027-01-01 05:29:44.349405+00', NULL, NULL, 'sl_EQF9v', '2027-01-01 05:29:54.349926+00', 1),
	(5, 5, 'main', '413e353d8dab29ba64b9eecbced4a4afabb36a9a249061343dc6278733ccc6f7', true, '2027-01-01 05:29:44.050178+00', NULL, NULL, 'sl_tzaM5', '2027-01-01 05:29:57.721326+00', 1),
	(1, 1, 'First key', 'a4b636b8adfa02c40488f8185c2ce4be353c9251170987d8ad47c7520fd9751e', true, '2027-01-01 05:27:21.675699+00', NULL, NULL, NULL, '2027-01-01 05:30:04.453364+00', NULL),
	(2, 2, 'main', 'ea83885e2f8f0a53ea80e3d1aa79761efe3af0b16747a54b222841053608071e', true, '2027-01-01 05:29:43.263102+00', NULL, NULL, 'sl_L6L4F', '2027-01-01 05:30:04.780606+00', 1),
	(3, 3, 'main', '8ed9a6f329262fe1964781e7f641e0c551408ee136c19b933eacedafd639534f', true, '2027-01-01 05:29:43.523937+00', NULL, NULL, 'sl_Kg9Zm', '2027-01-01 05:30:04.104168+00', 1),
	(4, 4, 'main', '61d3f1a26efeb3c1dadb363d1f0869438b20f277e542b66ae8f76d4a162099bd', true, '2027-01-01 05:29:43.77949+00', NULL, NULL, 'sl_mIKUX', '2027-01-01 05:30:04.041376+00', 1),
	(7, 2, 'team', 'd823cbf1d29f70580389afc911f5b7fc31b97adc3a03d7e76f5fdd508ab9bc3b', true, '2027-01-01 05:29:44.771062+00', 7, '2900-01-01 00:00:00+00', 'sl_uyO80', '2027-01-01 05:30:03.962389+00', 2);

INSERT INTO public.app_user OVERRIDING SYSTEM VALUE VALUES
	(1, 'admin', 'admin', true, 'pbkdf2-sha256$600000$hTDAgAnVWolxIiP3bRGPjE$u3kNkfFfUX+yDEeTIY12RUm9l9ZIv8mgRP4jLN4TmMw=', '2027-01-01 05:27:21.675699+00', 0, NULL, NULL, NULL, false, false),
	(3, 'editor', 'member', true, 'pbkdf2-sha256$600000$TLjGT7hVE96WHkSaxZ1el5$5yd5ssDsoAi6pReS6m8W7Hu1QvSziFBs8SY/WwLu5QM=', '2027-01-01 05:29:43.494229+00', 0, NULL, NULL, NULL, false, false),
	(4, 'viewer', 'member', true, 'pbkdf2-sha256$600000$QfLthpQ0q8fPuAMccUMupw$8Zabmw6/LZf0wnnkbgL8y2dRqSok+2EyvplSQw5GCdE=', '2027-01-01 05:29:43.755418+00', 0, NULL, NULL, NULL, false, false),
	(5, 'spammer', 'member', false, 'pbkdf2-sha256$600000$1Eg94R9ToGIvuFh6qkdEXC$gjkrGPSUysSf99lCMR6LrcVXeybXQpF5LJJgRsqTwlg=', '2027-01-01 05:29:44.026218+00', 0, NULL, NULL, NULL, false, false),
	(2, 'manager', 'member', true, 'pbkdf2-sha256$600000$jurh0i3wg1vEWWQeehiEjH$aVxuk1Or0R98Z3cth+iNNorPdsmhKRnnN+UDPM8iiec=', '2027-01-01 05:29:43.206598+00', 0, '2027-01-01 05:30:07.144804+00', NULL, NULL, false, false),
	(6, 'colleague', 'member', true, NULL, '2027-01-01 05:29:44.311715+00', 0, '2025-11-27 05:30:07.452539+00', 'https://id.example', 'u-17', true, false);

INSERT INTO public.audit_entry OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-01 05:27:21.675699+00', NULL, NULL, 'user.added', 'admin', '{"role": "admin"}', NULL),
	(2, '2027-01-01 05:27:21.675699+00', NULL, NULL, 'key.created', 'First key', '{"id": 1, "owner": "admin"}', NULL),
	(3, '2027-01-01 05:29:43.206598+00', 'admin', 1, 'user.added', 'manager', '{"role": "member"}', NULL),
	(4, '2027-01-01 05:29:43.263102+00', 'admin', 1, 'key.created', 'main', '{"id": 2, "team": null, "owner": "manager", "readOnly": false, "expiresAt": null}', NULL),
	(5, '2027-01-01 05:29:43.494229+00', 'admin', 1, 'user.added', 'editor', '{"role": "member"}', NULL),
	(6, '2027-01-01 05:29:43.523937+00', 'admin', 1, 'key.created', 'main', '{"id": 3, "team": null, "owner": "editor", "readOnly": false, "expiresAt": null}', NULL),
	(7, '2027-01-01 05:29:43.755418+00', 'admin', 1, 'user.added', 'viewer', '{"role": "member"}', NULL),
	(8, '2027-01-01 05:29:43.77949+00', 'admin', 1, 'key.created', 'main', '{"id": 4, "team": null, "owner": "viewer", "readOnly": false, "expiresAt": null}', NULL),
	(9, '2027-01-01 05:29:44.026218+00', 'admin', 1, 'user.added', 'spammer', '{"role": "member"}', NULL),
	(10, '2027-01-01 05:29:44.050178+00', 'admin', 1, 'key.created', 'main', '{"id": 5, "team": null, "owner": "spammer", "readOnly": false, "expiresAt": null}', NULL),
	(11, '2027-01-01 05:29:44.311715+00', 'admin', 1, 'user.added', 'colleague', '{"role": "member"}', NULL),
	(12, '2027-01-01 05:29:44.349405+00', 'admin', 1, 'key.created', 'main', '{"id": 6, "team": null, "owner": "colleague", "readOnly": false, "expiresAt": null}', NULL),
	(13, '2027-01-01 05:29:44.401912+00', 'admin', 1, 'team.added', 'marketing', '{"group": "/marketing"}', NULL),
	(14, '2027-01-01 05:29:44.512567+00', 'admin', 1, 'team.added', 'Музей/2030', '{"group": null}', NULL),
	(15, '2027-01-01 05:29:44.564649+00', 'admin', 1, 'team.member-set', 'marketing', '{"role": "manager", "user": "manager"}', NULL),
	(16, '2027-01-01 05:29:44.6147+00', 'admin', 1, 'team.member-set', 'marketing', '{"role": "editor", "user": "editor"}', NULL),
	(17, '2027-01-01 05:29:44.675341+00', 'admin', 1, 'team.member-set', 'marketing', '{"role": "viewer", "user": "viewer"}', NULL),
	(18, '2027-01-01 05:29:44.715344+00', 'admin', 1, 'team.member-set', 'Музей/2030', '{"role": "editor", "user": "colleague"}', NULL),
	(19, '2027-01-01 05:29:44.771062+00', 'manager', 2, 'key.created', 'team', '{"id": 7, "team": "marketing", "owner": "manager", "readOnly": false, "expiresAt": "2900-01-01T00:00:00Z"}', NULL),
	(20, '2027-01-01 05:29:44.818256+00', 'manager', 7, 'key.created', 'made by a key', '{"id": 8, "team": "marketing", "owner": "manager", "readOnly": true, "expiresAt": "2900-01-01T00:00:00Z"}', NULL),
	(21, '2027-01-01 05:29:44.858948+00', 'editor', 3, 'key.created', 'expired', '{"id": 9, "team": null, "owner": "editor", "readOnly": false, "expiresAt": "2027-01-01T05:29:47.840108Z"}', NULL),
	(22, '2027-01-01 05:29:44.922774+00', 'admin', 1, 'domain.added', 'go.example', '{"fields": ["notFoundUrl", "goneUrl", "name", "color", "contact"]}', NULL),
	(23, '2027-01-01 05:29:45.291595+00', 'admin', 1, 'domain.added', 'reserved.example', '{"teams": ["marketing"], "fields": ["teams"]}', NULL),
	(24, '2027-01-01 05:29:45.72308+00', 'admin', 1, 'domain.changed', 'go.example', '{"fields": ["logo"]}', NULL),
	(25, '2027-01-01 05:29:46.016476+00', 'editor', 3, 'subscription.created', '49496b2e-bad2-47be-ab3a-600997006321', '{"types": ["link.created", "link.updated", "link.deleted", "link.clicked"]}', NULL),
	(26, '2027-01-01 05:29:46.073602+00', 'manager', 7, 'subscription.created', '91b800f5-e5e6-4748-90ee-f203fe74c3d9', '{"types": ["link.created", "link.updated", "link.deleted", "link.clicked"]}', NULL),
	(27, '2027-01-01 05:29:46.129453+00', 'manager', 2, 'subscription.created', '1f1f71ab-7d0b-4518-9604-518777e3a3a2', '{"host": "127.0.0.1", "team": "marketing", "types": ["link.created"]}', NULL),
	(28, '2027-01-01 05:29:47.101517+00', NULL, NULL, 'subscription.paused', '1f1f71ab-7d0b-4518-9604-518777e3a3a2', '{"notice": "The receiver answered 410, which asks for no more events."}', NULL),
	(29, '2027-01-01 05:29:55.717956+00', 'editor', 3, 'link.checked', 'http://127.0.0.1:8183/watched', '{}', NULL),
	(30, '2027-01-01 05:29:56.316567+00', 'admin', 1, 'link.banned', 'http://127.0.0.1:8183/banned', '{}', NULL),
	(31, '2027-01-01 05:29:56.990261+00', 'admin', 1, 'link.banned', 'http://127.0.0.1:8183/banned-deleted', '{}', NULL),
	(32, '2027-01-01 05:29:58.090124+00', 'admin', 1, 'user.banned', 'spammer', '{}', NULL),
	(33, '2027-01-01 05:29:59.097198+00', 'editor', 3, 'link.erased', 'http://127.0.0.1:8183/erased', '{}', NULL),
	(34, '2027-01-01 05:30:01.537425+00', 'editor', 3, 'bulk.create', 'links', '{"items": 3}', NULL),
	(35, '2027-01-01 05:30:01.726026+00', 'editor', 3, 'bulk.edit', 'links', '{"links": 3, "fields": ["title", "tags"], "filters": ["tag"]}', NULL),
	(36, '2027-01-01 05:30:02.730668+00', 'manager', 2, 'import.started', '823f9202-2f6d-4577-b483-3ca6fe331a79', '{"rows": 3, "team": "marketing"}', NULL),
	(37, '2027-01-01 05:30:03.318989+00', 'manager', 2, 'import.started', '878b38fb-a352-4c84-af15-0b0ca3ec9c60', '{"visits": 2}', NULL),
	(38, '2027-01-01 05:30:03.874849+00', 'editor', 3, 'report.shared', '1', '{"byTag": true}', NULL),
	(39, '2027-01-01 05:30:03.976621+00', 'manager', 7, 'report.shared', '2', '{"team": "marketing", "expiresAt": "2900-01-01T00:00:00Z"}', NULL),
	(40, '2027-01-01 05:30:04.058681+00', 'viewer', 4, 'report.shared', '3', '{"link": "http://127.0.0.1:8183/poster", "expiresAt": "2900-01-01T00:00:00Z"}', NULL),
	(41, '2027-01-01 05:30:04.112541+00', 'editor', 3, 'report.shared', '4', '{"team": "-"}', NULL),
	(42, '2027-01-01 05:30:04.192001+00', 'admin', 1, 'report.shared', '5', '{"domain": "go.example"}', NULL),
	(43, '2027-01-01 05:30:04.236546+00', 'admin', 1, 'report.shared', '6', '{"owner": "colleague"}', NULL),
	(44, '2027-01-01 05:30:04.318842+00', 'admin', 1, 'invitation.created', 'newcomer', '{"role": "member"}', NULL),
	(45, '2027-01-01 05:30:04.390765+00', 'admin', 1, 'password-reset.created', 'viewer', '{"role": "member"}', NULL),
	(46, '2027-01-01 05:30:04.480244+00', 'admin', 1, 'host.blocked', 'blocked.example', '{}', NULL),
	(47, '2027-01-01 05:30:04.791161+00', 'manager', 2, 'subscription.rotated', '1f1f71ab-7d0b-4518-9604-518777e3a3a2', '{}', NULL),
	(48, '2027-01-01 05:30:07.143493+00', 'manager', NULL, 'user.signed-in', 'manager', '{"via": "password"}', NULL);

INSERT INTO public.blocked_host VALUES
	('blocked.example', '2027-01-01 05:30:04.480244+00');

INSERT INTO public.bulk_job VALUES
	('28fb895d-cf29-4fc6-a2d3-2021f73e0248', 3, NULL, '{"changed":3,"checked":3,"error":null,"id":"28fb895d-cf29-4fc6-a2d3-2021f73e0248","matched":3,"refusals":[],"refused":0,"state":"done"}', '2027-01-01 05:30:02.154526+00');

INSERT INTO public.change_feed OVERRIDING SYSTEM VALUE VALUES
	(1, 0, 5829267461279075, 'all', '{}', '2027-01-01 05:27:18.67969+00'),
	(2, 1, 7185390835758314, 'domain', '{"","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":null,\"gone_url\":null,\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}"}', '2027-01-01 05:29:44.922774+00'),
	(3, 2, 6630363818467845, 'domain', '{"{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":null,\"gone_url\":null,\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":null,\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}"}', '2027-01-01 05:29:44.922774+00'),
	(4, 3, 5973973157881657, 'domain', '{"{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":null,\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}"}', '2027-01-01 05:29:44.922774+00'),
	(5, 4, 1383034198609733, 'domain', '{"{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":null,\"color\":null,\"contact\":null}"}', '2027-01-01 05:29:44.922774+00'),
	(6, 5, 7838157727025077, 'domain', '{"{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":null,\"color\":null,\"contact\":null}","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":null,\"color\":\"#1a237e\",\"contact\":null}"}', '2027-01-01 05:29:44.922774+00'),
	(7, 6, 1000387516666012, 'domain', '{"{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":null,\"color\":\"#1a237e\",\"contact\":null}","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":null,\"color\":\"#1a237e\",\"contact\":\"help@example.com\"}"}', '2027-01-01 05:29:44.922774+00'),
	(8, 7, 2859822274503798, 'domain', '{"","{\"id\":2,\"host\":\"reserved.example\",\"root_url\":null,\"not_found_url\":null,\"gone_url\":null,\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}"}', '2027-01-01 05:29:45.291595+00'),
	(9, 8, 282268582745816, 'domain', '{"{\"id\":2,\"host\":\"reserved.example\",\"root_url\":null,\"not_found_url\":null,\"gone_url\":null,\"team_ids\":[],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}","{\"id\":2,\"host\":\"reserved.example\",\"root_url\":null,\"not_found_url\":null,\"gone_url\":null,\"team_ids\":[7],\"name\":null,\"logo\":null,\"color\":null,\"contact\":null}"}', '2027-01-01 05:29:45.291595+00'),
	(10, 9, 8768654355422655, 'domain', '{"{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":null,\"color\":\"#1a237e\",\"contact\":\"help@example.com\"}","{\"id\":1,\"host\":\"go.example\",\"root_url\":null,\"not_found_url\":\"https://example.com/search?q={path}\",\"gone_url\":\"https://example.com/ended\",\"team_ids\":[],\"name\":\"Café Central\",\"logo\":\"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAYAAADED76LAAAAFklEQVR4XmP438HwHx9mQBdAx8NDAQBc5aGBcpGeMgAAAABJRU5ErkJggg==\",\"color\":\"#1a237e\",\"contact\":\"help@example.com\"}"}', '2027-01-01 05:29:45.72308+00'),
	(11, 10, 3352055223098638, 'new_link', '{poster}', '2027-01-01 05:29:46.237831+00'),
	(12, 11, 6193130999543832, 'new_link', '{flyer}', '2027-01-01 05:29:46.867659+00'),
	(13, 12, 6232417564228661, 'new_link', '{own}', '2027-01-01 05:29:47.200157+00'),
	(14, 13, 2217928663872936, 'new_link', '{зал%2F1}', '2027-01-01 05:29:47.493089+00'),
	(15, 14, 6402916976589779, 'new_link', '{personal}', '2027-01-01 05:29:47.821241+00'),
	(16, 15, 5061820738527871, 'new_link', '{go.example/menu}', '2027-01-01 05:29:48.119687+00'),
	(17, 16, 6674377935144700, 'new_link', '{go.example/ended}', '2027-01-01 05:29:48.430718+00'),
	(18, 17, 704161654211214, 'new_link', '{reserved.example/menu}', '2027-01-01 05:29:48.757679+00'),
	(19, 18, 7219626671441006, 'new_link', '{over}', '2027-01-01 05:29:49.101204+00'),
	(20, 19, 6095008018928174, 'new_link', '{jira}', '2027-01-01 05:29:49.416628+00'),
	(21, 20, 5555382702533823, 'new_link', '{find}', '2027-01-01 05:29:49.731279+00'),
	(22, 21, 5940218398823476, 'new_link', '{jira%2Ffaq}', '2027-01-01 05:29:50.039719+00'),
	(23, 22, 5812877456430762, 'new_link', '{Q&A}', '2027-01-01 05:29:50.370309+00'),
	(24, 23, 3694733865175175, 'new_link', '{tracked}', '2027-01-01 05:29:50.727087+00'),
	(25, 24, 1898597379773925, 'new_link', '{step-2}', '2027-01-01 05:29:51.038395+00'),
	(26, 25, 7801253067949800, 'new_link', '{step-1}', '2027-01-01 05:29:51.374124+00'),
	(27, 26, 4577522227341367, 'new_link', '{promo}', '2027-01-01 05:29:51.684572+00'),
	(28, 27, 5304634405722603, 'new_link', '{PROMO}', '2027-01-01 05:29:51.996118+00'),
	(29, 28, 2905228448970444, 'new_link', '{Promo}', '2027-01-01 05:29:52.298422+00'),
	(30, 29, 7558289679810274, 'new_link', '{mail}', '2027-01-01 05:29:52.582826+00'),
	(31, 30, 2097115071491436, 'new_link', '{mall}', '2027-01-01 05:29:52.894372+00'),
	(32, 31, 6833540018377115, 'new_link', '{café}', '2027-01-01 05:29:53.238428+00'),
	(33, 32, 8312399788313470, 'new_link', '{cafe}', '2027-01-01 05:29:53.694698+00'),
	(34, 33, 6296569497470074, 'new_link', '{open-day}', '2027-01-01 05:29:54.034988+00'),
	(35, 34, 123651076148534, 'new_link', '{openday}', '2027-01-01 05:29:54.356656+00'),
	(36, 35, 1542762022433183, 'new_link', '{once}', '2027-01-01 05:29:54.663538+00'),
	(37, 36, 4518512382891175, 'new_link', '{three}', '2027-01-01 05:29:54.995703+00'),
	(38, 37, 5333298207364329, 'new_link', '{watched}', '2027-01-01 05:29:55.350542+00'),
	(39, 38, 1041855037531094, 'new_link', '{banned}', '2027-01-01 05:29:55.995554+00'),
	(40, 39, 2382428046107803, 'link', '{banned}', '2027-01-01 05:29:56.316567+00'),
	(41, 40, 885372735546036, 'new_link', '{banned-deleted}', '2027-01-01 05:29:56.645705+00'),
	(42, 41, 3793705312690624, 'link', '{banned-deleted}', '2027-01-01 05:29:56.990261+00'),
	(43, 42, 7151317364847720, 'link', '{banned-deleted}', '2027-01-01 05:29:57.331194+00'),
	(44, 43, 1565037036675071, 'new_link', '{spam}', '2027-01-01 05:29:57.72885+00'),
	(45, 44, 4638427476824592, 'link', '{spam}', '2027-01-01 05:29:58.11536+00'),
	(46, 45, 1731704070384654, 'new_link', '{erased}', '2027-01-01 05:29:58.734826+00'),
	(47, 46, 8639447488679647, 'link', '{erased}', '2027-01-01 05:29:59.097198+00'),
	(48, 47, 8758790895149328, 'new_link', '{again}', '2027-01-01 05:29:59.617433+00'),
	(49, 48, 1039629376791151, 'link', '{again}', '2027-01-01 05:29:59.942437+00'),
	(50, 49, 4336729951081629, 'new_link', '{again}', '2027-01-01 05:30:00.30054+00'),
	(51, 50, 4592839491244090, 'new_link', '{go.example/deleted}', '2027-01-01 05:30:00.643456+00'),
	(52, 51, 2414391396350168, 'link', '{go.example/deleted}', '2027-01-01 05:30:00.960808+00'),
	(53, 52, 2321825759948970, 'link', '{H0sF7nr,j9HjbYg,ftTSFIi}', '2027-01-01 05:30:01.755614+00'),
	(54, 53, 720360317802774, 'new_link', '{imported,second}', '2027-01-01 05:30:02.804178+00'),
	(55, 54, 6425483762270716, 'blocked_host', '{"","{\"host\":\"blocked.example\",\"created_at\":\"2027-01-01T05:30:04.480244+00:00\"}"}', '2027-01-01 05:30:04.480244+00');

INSERT INTO public.change_feed_counter VALUES
	(true, 54);

INSERT INTO public.click_batch VALUES
	('95b16a4d-8b0a-42ec-9c64-1847170410b1', NULL, '2027-01-01 05:30:07.833599+00'),
	('7a96443f-170d-475d-a613-3b8a7a813fbe', NULL, '2027-01-01 05:30:09.913358+00'),
	('08dcb2ee-9ce5-48e8-80f5-0f89458c4ddf', NULL, '2027-01-01 05:30:21.933383+00');

INSERT INTO public.click_group_day VALUES
	(7, 2, '', 1899648, 0, 'p48	1
', 'Sunknown	1
Dunknown	1
Cunknown	1
Wunknown	1
Rdirect	1
Tunknown	1
'),
	(7, 2, '', 1899552, 0, 'p48	1
', 'Sunknown	1
Dunknown	1
Cunknown	1
Rnews.example	1
Wunknown	1
Tunknown	1
'),
	(7, 0, '', 1899648, 0, 'p48	1
', 'Sunknown	1
Dunknown	1
Cunknown	1
Wunknown	1
Rdirect	1
Tunknown	1
'),
	(7, 0, '', 1899552, 0, 'p48	1
', 'Sunknown	1
Dunknown	1
Cunknown	1
Rnews.example	1
Wunknown	1
Tunknown	1
'),
	(0, 0, '', 1899648, 0, 'p48	1
', 'Sunknown	1
Dunknown	1
Cunknown	1
Wunknown	1
Rdirect	1
Tunknown	1
'),
	(0, 0, '', 1899552, 0, 'p48	1
', 'Sunknown	1
Dunknown	1
Cunknown	1
Rnews.example	1
Wunknown	1
Tunknown	1
'),
	(0, 0, '', 1998624, 1, 'p22	2
', 'WChrome	2
Cunknown	2
T29c02f54	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(8, 0, 'зал', 1998624, 0, 'p22	2
', 'WChrome	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(7, 3, '', 1998624, 0, 'p22	5
b22	1
', 'WChrome	5
Cunknown	2
RQR scan	2
Rnews.example	3
Ddesktop	5
CAT	3
SWindows	5
T180c398e	5
'),
	(7, 0, '', 1998624, 0, 'p22	9
b22	1
', 'WChrome	9
T9bec5525	4
Cunknown	6
RQR scan	2
Rnews.example	3
Ddesktop	9
CAT	3
SWindows	9
Rdirect	4
T180c398e	5
'),
	(8, 0, '', 1998624, 0, 'p22	2
', 'WChrome	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(7, 2, '', 1998624, 0, 'p22	4
', 'WChrome	4
T9bec5525	4
Cunknown	4
Ddesktop	4
SWindows	4
Rdirect	4
'),
	(3, 0, '', 1998624, 1, 'p22	2
', 'WChrome	2
Cunknown	2
T29c02f54	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(8, 6, 'зал', 1998624, 0, 'p22	2
', 'WChrome	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(7, 0, 'print', 1998624, 0, 'p22	5
b22	1
', 'WChrome	5
Cunknown	2
RQR scan	2
Rnews.example	3
Ddesktop	5
CAT	3
SWindows	5
T180c398e	5
'),
	(3, 0, '', 1998624, 0, 'p22	3
', 'T5b43b25b	1
WChrome	3
Cunknown	3
Ddesktop	3
Tb34b57c5	1
SWindows	3
Rdirect	3
T567cc10d	1
'),
	(0, 0, 'spring', 1998624, 0, 'b22	1
p22	10
', 'T9bec5525	4
Rnews.example	3
Ddesktop	10
WChrome	10
Cunknown	7
RQR scan	2
CAT	3
SWindows	10
Rdirect	5
T567cc10d	1
T180c398e	5
'),
	(7, 3, 'print', 1998624, 0, 'p22	5
b22	1
', 'WChrome	5
Cunknown	2
RQR scan	2
Rnews.example	3
Ddesktop	5
CAT	3
SWindows	5
T180c398e	5
'),
	(0, 0, 'print', 1998624, 0, 'p22	5
b22	1
', 'WChrome	5
Cunknown	2
RQR scan	2
Rnews.example	3
Ddesktop	5
CAT	3
SWindows	5
T180c398e	5
'),
	(7, 0, 'spring', 1998624, 0, 'p22	9
b22	1
', 'WChrome	9
T9bec5525	4
Cunknown	6
RQR scan	2
Rnews.example	3
Ddesktop	9
CAT	3
SWindows	9
Rdirect	4
T180c398e	5
'),
	(7, 3, 'spring', 1998624, 0, 'p22	5
b22	1
', 'WChrome	5
Cunknown	2
RQR scan	2
Rnews.example	3
Ddesktop	5
CAT	3
SWindows	5
T180c398e	5
'),
	(0, 0, '', 1998624, 0, 'b22	1
p22	15
', 'T9bec5525	4
T4ff012bf	1
Rnews.example	3
Ddesktop	15
T5b43b25b	1
WChrome	15
Cunknown	12
Ta9ab8b14	2
RQR scan	2
CAT	3
Tb34b57c5	1
SWindows	15
Rdirect	10
T567cc10d	1
T180c398e	5
'),
	(8, 6, '', 1998624, 0, 'p22	2
', 'WChrome	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(7, 2, 'spring', 1998624, 0, 'p22	4
', 'WChrome	4
T9bec5525	4
Cunknown	4
Ddesktop	4
SWindows	4
Rdirect	4
'),
	(6, 0, '', 1998624, 0, 'p22	1
', 'WChrome	1
T4ff012bf	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
'),
	(0, 0, 'зал', 1998624, 0, 'p22	2
', 'WChrome	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
'),
	(3, 0, 'spring', 1998624, 0, 'p22	1
', 'WChrome	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
T567cc10d	1
');

INSERT INTO public.click_inbox VALUES
	(1, 1998646, 'QR scan|unknown|Chrome|Windows|desktop|180c398e', 2, '2027-01-01 05:30:21.933383+00'),
	(1, 1998646, 'bot', 1, '2027-01-01 05:30:21.933383+00'),
	(1, 1998646, 'news.example|AT|Chrome|Windows|desktop|180c398e', 3, '2027-01-01 05:30:21.933383+00'),
	(2, 1998646, 'direct|unknown|Chrome|Windows|desktop|9bec5525', 2, '2027-01-01 05:30:21.933383+00'),
	(2, 1998646, 'direct|unknown|Chrome|Windows|desktop|88bca6d1', 2, '2027-01-01 05:30:21.933383+00'),
	(3, 1998646, 'direct|unknown|Chrome|Windows|desktop|567cc10d', 1, '2027-01-01 05:30:21.933383+00'),
	(4, 1998646, 'direct|unknown|Chrome|Windows|desktop|a9ab8b14', 2, '2027-01-01 05:30:21.933383+00'),
	(5, 1998646, 'direct|unknown|Chrome|Windows|desktop|4ff012bf', 1, '2027-01-01 05:30:21.933383+00'),
	(6, 1998646, 'direct|unknown|Chrome|Windows|desktop|29c02f54', 2, '2027-01-01 05:30:21.933383+00'),
	(10, 1998646, 'direct|unknown|Chrome|Windows|desktop|b34b57c5', 1, '2027-01-01 05:30:21.933383+00'),
	(27, 1998646, 'direct|unknown|Chrome|Windows|desktop|5b43b25b', 1, '2027-01-01 05:30:21.933383+00');

INSERT INTO public.click_membership VALUES
	(37, 3, 3, 0, '{batch,done}'),
	(38, 3, 3, 0, '{batch,done}'),
	(39, 3, 3, 0, '{batch,done}'),
	(40, 7, 2, 0, '{}'),
	(1, 7, 3, 0, '{spring,print}'),
	(2, 7, 2, 0, '{spring}'),
	(3, 3, 3, 0, '{spring}'),
	(4, 8, 6, 0, '{зал}'),
	(5, 6, 6, 0, '{}'),
	(6, 3, 3, 1, '{}'),
	(10, 3, 3, 0, '{}'),
	(27, 3, 3, 0, '{}');

INSERT INTO public.click_period VALUES
	(40, 96, 1899552, 'Sunknown	1
Dunknown	1
Cunknown	1
Rnews.example	1
p48	1
Wunknown	1
Tunknown	1
', 1),
	(40, 96, 1899648, 'Sunknown	1
Dunknown	1
Cunknown	1
p48	1
Wunknown	1
Rdirect	1
Tunknown	1
', 1),
	(40, 1, 1899600, 'Sunknown	1
Dunknown	1
Cunknown	1
Rnews.example	1
p48	1
Wunknown	1
Tunknown	1
', 0),
	(40, 1, 1899696, 'Sunknown	1
Dunknown	1
Cunknown	1
p48	1
Wunknown	1
Rdirect	1
Tunknown	1
', 0),
	(1, 1, 1998646, 'WChrome	5
p22	5
Cunknown	2
b22	1
RQR scan	2
Rnews.example	3
CAT	3
Ddesktop	5
SWindows	5
T180c398e	5
', 0),
	(1, 96, 1998624, 'WChrome	5
p22	5
Cunknown	2
b22	1
RQR scan	2
Rnews.example	3
CAT	3
Ddesktop	5
SWindows	5
T180c398e	5
', 5),
	(2, 1, 1998646, 'WChrome	4
T9bec5525	4
p22	4
Cunknown	4
Ddesktop	4
SWindows	4
Rdirect	4
', 0),
	(2, 96, 1998624, 'WChrome	4
T9bec5525	4
p22	4
Cunknown	4
Ddesktop	4
SWindows	4
Rdirect	4
', 4),
	(3, 1, 1998646, 'WChrome	1
p22	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
T567cc10d	1
', 0),
	(3, 96, 1998624, 'WChrome	1
p22	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
T567cc10d	1
', 1),
	(4, 1, 1998646, 'WChrome	2
p22	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
', 0),
	(4, 96, 1998624, 'WChrome	2
p22	2
Cunknown	2
Ta9ab8b14	2
Ddesktop	2
SWindows	2
Rdirect	2
', 2),
	(5, 1, 1998646, 'WChrome	1
p22	1
T4ff012bf	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
', 0),
	(5, 96, 1998624, 'WChrome	1
p22	1
T4ff012bf	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
', 1),
	(6, 1, 1998646, 'WChrome	2
p22	2
Cunknown	2
T29c02f54	2
Ddesktop	2
SWindows	2
Rdirect	2
', 0),
	(6, 96, 1998624, 'WChrome	2
p22	2
Cunknown	2
T29c02f54	2
Ddesktop	2
SWindows	2
Rdirect	2
', 2),
	(10, 1, 1998646, 'WChrome	1
p22	1
Cunknown	1
Ddesktop	1
Tb34b57c5	1
SWindows	1
Rdirect	1
', 0),
	(10, 96, 1998624, 'WChrome	1
p22	1
Cunknown	1
Ddesktop	1
Tb34b57c5	1
SWindows	1
Rdirect	1
', 1),
	(27, 96, 1998624, 'T5b43b25b	1
WChrome	1
p22	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
', 1),
	(27, 1, 1998646, 'T5b43b25b	1
WChrome	1
p22	1
Cunknown	1
Ddesktop	1
SWindows	1
Rdirect	1
', 0);

INSERT INTO public.domain VALUES
	(0, '', NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL),
	(2, 'reserved.example', NULL, NULL, NULL, '{7}', NULL, NULL, NULL, NULL),
	(1, 'go.example', NULL, 'https://example.com/search?q={path}', 'https://example.com/ended', '{}', 'Café Central', 'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAYAAADED76LAAAAFklEQVR4XmP438HwHx9mQBdAx8NDAQBc5aGBcpGeMgAAAABJRU5ErkJggg==', '#1a237e', 'help@example.com');

INSERT INTO public.event_chunk OVERRIDING SYSTEM VALUE VALUES
	(1, '1f1f71ab-7d0b-4518-9604-518777e3a3a2', 1, 1, 'b7ddde47-0acc-4891-8e82-4de4c8011932', 'link.created', '2027-01-01 05:29:46.461438+00', '{1}', '{poster}', '{""}', '{crm-17}', '{NULL}', '{NULL}', '{NULL}'),
	(2, '49496b2e-bad2-47be-ab3a-600997006321', 1, 1, 'a9847e42-718a-48a8-bea9-9f9abae0a245', 'link.created', '2027-01-01 05:29:46.461702+00', '{1}', '{poster}', '{""}', '{crm-17}', '{NULL}', '{NULL}', '{NULL}'),
	(3, '91b800f5-e5e6-4748-90ee-f203fe74c3d9', 1, 1, '1bc54f7a-b550-44b4-bba0-f1b1561835b6', 'link.created', '2027-01-01 05:29:46.46171+00', '{1}', '{poster}', '{""}', '{crm-17}', '{NULL}', '{NULL}', '{NULL}'),
	(4, '1f1f71ab-7d0b-4518-9604-518777e3a3a2', 2, 1, '576f993f-deae-4e91-82a1-c0e8e3853dda', 'link.created', '2027-01-01 05:29:46.919201+00', '{2}', '{flyer}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(5, '49496b2e-bad2-47be-ab3a-600997006321', 2, 1, '86d44147-911a-474e-a52f-0d658a668902', 'link.created', '2027-01-01 05:29:46.919235+00', '{2}', '{flyer}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(6, '91b800f5-e5e6-4748-90ee-f203fe74c3d9', 2, 1, 'c7efc071-121d-4cca-b88d-fa6838bd5ca0', 'link.created', '2027-01-01 05:29:46.919242+00', '{2}', '{flyer}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(7, '49496b2e-bad2-47be-ab3a-600997006321', 3, 1, '6973f8b6-3cf2-4fef-b541-f676650de520', 'link.created', '2027-01-01 05:29:47.217265+00', '{3}', '{own}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(8, '49496b2e-bad2-47be-ab3a-600997006321', 4, 1, '22dd0dce-4851-4fec-ae5c-5e22b87e6487', 'link.created', '2027-01-01 05:29:48.148197+00', '{6}', '{menu}', '{go.example}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(9, '49496b2e-bad2-47be-ab3a-600997006321', 5, 1, 'a381701b-6d5e-41ca-8a68-96921cf3a4a9', 'link.created', '2027-01-01 05:29:48.478258+00', '{7}', '{ended}', '{go.example}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(10, '1f1f71ab-7d0b-4518-9604-518777e3a3a2', 3, 1, '618578ba-9d8f-45a5-98d5-de165565a0f8', 'link.created', '2027-01-01 05:29:48.808923+00', '{8}', '{menu}', '{reserved.example}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(11, '49496b2e-bad2-47be-ab3a-600997006321', 6, 1, 'fe34c186-c3fc-4157-9254-306e26ae8435', 'link.created', '2027-01-01 05:29:48.808956+00', '{8}', '{menu}', '{reserved.example}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(12, '49496b2e-bad2-47be-ab3a-600997006321', 7, 1, '42078ff2-88b9-4e77-b06e-2d9cc2788a51', 'link.created', '2027-01-01 05:29:49.115639+00', '{9}', '{over}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(13, '49496b2e-bad2-47be-ab3a-600997006321', 8, 1, '88765e49-c910-444f-b98f-d9d3c8d09c68', 'link.created', '2027-01-01 05:29:49.453178+00', '{10}', '{jira}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(14, '49496b2e-bad2-47be-ab3a-600997006321', 9, 1, '763c4471-0b1f-4624-b873-da075cd91b1d', 'link.created', '2027-01-01 05:29:49.753961+00', '{11}', '{find}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(15, '49496b2e-bad2-47be-ab3a-600997006321', 10, 1, '45b7f500-a3d6-499d-bfa6-95338e3167ed', 'link.created', '2027-01-01 05:29:50.083809+00', '{12}', '{jira/faq}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(16, '49496b2e-bad2-47be-ab3a-600997006321', 11, 1, '4adee3aa-8d71-493d-8564-a45867327efc', 'link.created', '2027-01-01 05:29:50.418717+00', '{13}', '{Q&A}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(17, '49496b2e-bad2-47be-ab3a-600997006321', 12, 1, '83155203-ab47-4fdc-aad8-dea125691ff9', 'link.created', '2027-01-01 05:29:50.749398+00', '{14}', '{tracked}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(18, '49496b2e-bad2-47be-ab3a-600997006321', 13, 1, '8bc47812-484d-4b5f-af19-626e391d1d8c', 'link.created', '2027-01-01 05:29:51.095402+00', '{15}', '{step-2}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(19, '49496b2e-bad2-47be-ab3a-600997006321', 14, 1, 'bc61b3f5-dde9-4ae1-a0fd-82561b849db1', 'link.created', '2027-01-01 05:29:51.393967+00', '{16}', '{step-1}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(20, '49496b2e-bad2-47be-ab3a-600997006321', 15, 1, '6883d1d2-a871-4ef3-a3e0-0de0aef26005', 'link.created', '2027-01-01 05:29:51.714822+00', '{17}', '{promo}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(21, '49496b2e-bad2-47be-ab3a-600997006321', 16, 1, '3666873e-c7c3-4383-9487-72d2b9724598', 'link.created', '2027-01-01 05:29:52.014966+00', '{18}', '{PROMO}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(22, '49496b2e-bad2-47be-ab3a-600997006321', 17, 1, '06d8ff47-6151-44d3-8c9e-3a94524b8a52', 'link.created', '2027-01-01 05:29:52.316234+00', '{19}', '{Promo}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(23, '49496b2e-bad2-47be-ab3a-600997006321', 18, 1, 'a7d0ab6a-5665-4a92-b9aa-58ab4bbaf442', 'link.created', '2027-01-01 05:29:52.595246+00', '{20}', '{mail}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(24, '49496b2e-bad2-47be-ab3a-600997006321', 19, 1, 'b110da78-a144-495c-aeeb-82b145f83829', 'link.created', '2027-01-01 05:29:53.391538+00', '{22}', '{café}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(25, '49496b2e-bad2-47be-ab3a-600997006321', 20, 1, 'ab4ee90f-dc85-4c4a-98ad-c5a3b642528c', 'link.created', '2027-01-01 05:29:54.062592+00', '{24}', '{open-day}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(26, '49496b2e-bad2-47be-ab3a-600997006321', 21, 1, 'c0edb2ad-c13b-4ed3-8561-c918fda00852', 'link.created', '2027-01-01 05:29:54.681065+00', '{26}', '{once}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(46, '49496b2e-bad2-47be-ab3a-600997006321', 51, 8, '0d199be1-40af-495f-aaf5-f47b98f16800', 'link.clicked', '2027-01-01 05:30:09.915809+00', '{3,27,10,6,1,1,2,1}', '{own,three,jira,menu,poster,poster,flyer,poster}', '{"","","",go.example,"","","",""}', '{NULL,NULL,NULL,NULL,crm-17,crm-17,NULL,crm-17}', '{1998646,1998646,1998646,1998646,1998646,1998646,1998646,1998646}', '{direct|unknown|Chrome|Windows|desktop|567cc10d,direct|unknown|Chrome|Windows|desktop|5b43b25b,direct|unknown|Chrome|Windows|desktop|b34b57c5,direct|unknown|Chrome|Windows|desktop|29c02f54,bot,news.example|AT|Chrome|Windows|desktop|180c398e,direct|unknown|Chrome|Windows|desktop|9bec5525,"QR scan|unknown|Chrome|Windows|desktop|180c398e"}', '{1,1,1,2,1,2,4,2}'),
	(27, '49496b2e-bad2-47be-ab3a-600997006321', 22, 1, '474ff1e5-2a0f-40f8-be80-eac39f774b23', 'link.created', '2027-01-01 05:29:55.03542+00', '{27}', '{three}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(28, '49496b2e-bad2-47be-ab3a-600997006321', 23, 1, '90615296-e7b8-4e21-890c-757fd19d439e', 'link.created', '2027-01-01 05:29:55.377347+00', '{28}', '{watched}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(29, '49496b2e-bad2-47be-ab3a-600997006321', 24, 1, '2f0d3018-d73d-47e7-88af-3c9c53beea7b', 'link.created', '2027-01-01 05:29:56.024084+00', '{29}', '{banned}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(30, '49496b2e-bad2-47be-ab3a-600997006321', 25, 1, '398516f3-8e19-47e3-b76e-423272022ef5', 'link.updated', '2027-01-01 05:29:56.34271+00', '{29}', '{banned}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(31, '49496b2e-bad2-47be-ab3a-600997006321', 26, 1, 'ab34a1aa-5df8-404e-9ac2-3f1ca129737f', 'link.created', '2027-01-01 05:29:56.683031+00', '{30}', '{banned-deleted}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(32, '49496b2e-bad2-47be-ab3a-600997006321', 27, 1, 'f23d0fdf-0d69-40e5-ad2e-f817d6637138', 'link.updated', '2027-01-01 05:29:57.026581+00', '{30}', '{banned-deleted}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(33, '49496b2e-bad2-47be-ab3a-600997006321', 28, 1, 'a8b4df9b-875b-40c3-90f2-f767f817461d', 'link.deleted', '2027-01-01 05:29:57.398739+00', '{30}', '{banned-deleted}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(34, '49496b2e-bad2-47be-ab3a-600997006321', 29, 1, '4f76eae7-53a7-47ba-a714-4b4a28c7912c', 'link.created', '2027-01-01 05:29:58.782139+00', '{NULL}', '{NULL}', '{NULL}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(35, '49496b2e-bad2-47be-ab3a-600997006321', 30, 1, '838cf2a7-80bd-473b-bfac-cb5ca1fb7357', 'link.created', '2027-01-01 05:29:59.64058+00', '{33}', '{again}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(36, '49496b2e-bad2-47be-ab3a-600997006321', 31, 1, '676b2479-278c-41c1-b7a7-b1e876d6df36', 'link.deleted', '2027-01-01 05:29:59.97403+00', '{33}', '{again}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(37, '49496b2e-bad2-47be-ab3a-600997006321', 32, 1, '9535bd56-11a4-4c04-869d-7da072b28145', 'link.created', '2027-01-01 05:30:00.317776+00', '{34}', '{again}', '{""}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(38, '49496b2e-bad2-47be-ab3a-600997006321', 33, 1, '40d9842e-aa8a-4902-9f5a-e02b30d874ac', 'link.created', '2027-01-01 05:30:00.667461+00', '{35}', '{deleted}', '{go.example}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(39, '49496b2e-bad2-47be-ab3a-600997006321', 34, 1, '77260dcb-db35-46cc-aa68-b944bdbf7c95', 'link.deleted', '2027-01-01 05:30:01.024539+00', '{35}', '{deleted}', '{go.example}', '{NULL}', '{NULL}', '{NULL}', '{NULL}'),
	(40, '49496b2e-bad2-47be-ab3a-600997006321', 37, 3, '36730b60-789e-4e24-a5ba-822377b89b2d', 'link.created', '2027-01-01 05:30:01.554935+00', '{37,38,39}', '{H0sF7nr,j9HjbYg,ftTSFIi}', '{"","",""}', '{NULL,NULL,NULL}', '{NULL,NULL,NULL}', '{NULL,NULL,NULL}', '{NULL,NULL,NULL}'),
	(41, '49496b2e-bad2-47be-ab3a-600997006321', 40, 3, 'cbb34cf7-81d3-49cf-b7d5-446f4b53c81a', 'link.updated', '2027-01-01 05:30:01.868351+00', '{37,38,39}', '{H0sF7nr,j9HjbYg,ftTSFIi}', '{"","",""}', '{NULL,NULL,NULL}', '{NULL,NULL,NULL}', '{NULL,NULL,NULL}', '{NULL,NULL,NULL}'),
	(42, '1f1f71ab-7d0b-4518-9604-518777e3a3a2', 5, 2, '40f8c91b-f2bb-4fec-aecb-403efee6eb77', 'link.created', '2027-01-01 05:30:02.854123+00', '{40,41}', '{imported,second}', '{"",""}', '{NULL,NULL}', '{NULL,NULL}', '{NULL,NULL}', '{NULL,NULL}'),
	(43, '49496b2e-bad2-47be-ab3a-600997006321', 42, 2, '191fb7cc-5f5f-4cca-8efd-af62a9ecebe8', 'link.created', '2027-01-01 05:30:02.85416+00', '{40,41}', '{imported,second}', '{"",""}', '{NULL,NULL}', '{NULL,NULL}', '{NULL,NULL}', '{NULL,NULL}'),
	(44, '49496b2e-bad2-47be-ab3a-600997006321', 43, 1, '7c567cda-dd05-4595-b5d2-2b4051b10d96', 'link.clicked', '2027-01-01 05:30:07.887985+00', '{1}', '{poster}', '{""}', '{crm-17}', '{1998646}', '{news.example|AT|Chrome|Windows|desktop|180c398e}', '{1}'),
	(45, '91b800f5-e5e6-4748-90ee-f203fe74c3d9', 3, 1, 'f3919b07-8e29-4847-8f60-52f741dc45f3', 'link.clicked', '2027-01-01 05:30:07.888104+00', '{1}', '{poster}', '{""}', '{crm-17}', '{1998646}', '{news.example|AT|Chrome|Windows|desktop|180c398e}', '{1}'),
	(47, '91b800f5-e5e6-4748-90ee-f203fe74c3d9', 7, 4, '12868326-3209-478b-94cd-46b8fbd252ce', 'link.clicked', '2027-01-01 05:30:09.915843+00', '{1,1,2,1}', '{poster,poster,flyer,poster}', '{"","","",""}', '{crm-17,crm-17,NULL,crm-17}', '{1998646,1998646,1998646,1998646}', '{bot,news.example|AT|Chrome|Windows|desktop|180c398e,direct|unknown|Chrome|Windows|desktop|9bec5525,"QR scan|unknown|Chrome|Windows|desktop|180c398e"}', '{1,2,4,2}'),
	(48, '49496b2e-bad2-47be-ab3a-600997006321', 60, 9, 'a75d2cca-5e93-402b-b46a-a0c577928ba9', 'link.clicked', '2027-01-01 05:30:21.938124+00', '{3,27,10,6,1,1,2,2,1}', '{own,three,jira,menu,poster,poster,flyer,flyer,poster}', '{"","","",go.example,"","","","",""}', '{NULL,NULL,NULL,NULL,crm-17,crm-17,NULL,NULL,crm-17}', '{1998646,1998646,1998646,1998646,1998646,1998646,1998646,1998646,1998646}', '{direct|unknown|Chrome|Windows|desktop|567cc10d,direct|unknown|Chrome|Windows|desktop|5b43b25b,direct|unknown|Chrome|Windows|desktop|b34b57c5,direct|unknown|Chrome|Windows|desktop|29c02f54,bot,news.example|AT|Chrome|Windows|desktop|180c398e,direct|unknown|Chrome|Windows|desktop|88bca6d1,direct|unknown|Chrome|Windows|desktop|9bec5525,"QR scan|unknown|Chrome|Windows|desktop|180c398e"}', '{1,1,1,2,1,3,2,2,2}'),
	(49, '91b800f5-e5e6-4748-90ee-f203fe74c3d9', 12, 5, '7733ba04-bf4f-489d-82c4-cf44700aa715', 'link.clicked', '2027-01-01 05:30:21.938158+00', '{1,1,2,2,1}', '{poster,poster,flyer,flyer,poster}', '{"","","","",""}', '{crm-17,crm-17,NULL,NULL,crm-17}', '{1998646,1998646,1998646,1998646,1998646}', '{bot,news.example|AT|Chrome|Windows|desktop|180c398e,direct|unknown|Chrome|Windows|desktop|88bca6d1,direct|unknown|Chrome|Windows|desktop|9bec5525,"QR scan|unknown|Chrome|Windows|desktop|180c398e"}', '{1,3,2,2,2}');

INSERT INTO public.event_erasure VALUES
	(32, '2027-01-01 05:29:59.097198+00', 9223372036854775807);

INSERT INTO public.event_feed VALUES
	('1f1f71ab-7d0b-4518-9604-518777e3a3a2', 5, 0),
	('91b800f5-e5e6-4748-90ee-f203fe74c3d9', 12, 0),
	('49496b2e-bad2-47be-ab3a-600997006321', 60, 0);

INSERT INTO public.fetch_host VALUES
	('12ca17b49af2289436f303e0166030a2', '29584e54-7c1a-4d67-9564-8991c0d8ada2', '2027-01-01 05:29:56.12554+00', '2027-01-01 05:29:55.92554+00', '2027-01-01 05:29:55.930128+00', false);

INSERT INTO public.flyway_schema_history VALUES
	(1, '1', 'accounts and links', 'SQL', 'V1__accounts_and_links.sql', 1083591345, 'shortlink', '2027-01-01 05:27:17.428321', 250, true),
	(2, '2', 'clicks', 'SQL', 'V2__clicks.sql', 1950030408, 'shortlink', '2027-01-01 05:27:17.816274', 112, true),
	(3, '3', 'sign ins', 'SQL', 'V3__sign_ins.sql', -1697228044, 'shortlink', '2027-01-01 05:27:18.037141', 58, true),
	(4, '4', 'imports', 'SQL', 'V4__imports.sql', 1285418170, 'shortlink', '2027-01-01 05:27:18.156585', 114, true),
	(5, '5', 'captcha', 'SQL', 'V5__captcha.sql', -166702634, 'shortlink', '2027-01-01 05:27:18.328423', 44, true),
	(6, '6', 'uses of limited links', 'SQL', 'V6__uses_of_limited_links.sql', -2082336859, 'shortlink', '2027-01-01 05:27:18.419194', 12, true),
	(7, '7', 'search and deleted links', 'SQL', 'V7__search_and_deleted_links.sql', -15651986, 'shortlink', '2027-01-01 05:27:18.467538', 63, true),
	(8, '8', 'idempotent requests', 'SQL', 'V8__idempotent_requests.sql', 1183900495, 'shortlink', '2027-01-01 05:27:18.587226', 49, true),
	(9, '9', 'change feed', 'SQL', 'V9__change_feed.sql', -1500093586, 'shortlink', '2027-01-01 05:27:18.668555', 74, true),
	(10, '10', 'link as json', 'SQL', 'V10__link_as_json.sql', 1287869258, 'shortlink', '2027-01-01 05:27:18.764122', 16, true),
	(11, '11', 'paths and chains', 'SQL', 'V11__paths_and_chains.sql', 1271531872, 'shortlink', '2027-01-01 05:27:18.829432', 27, true),
	(12, '12', 'teams bans and audit', 'SQL', 'V12__teams_bans_and_audit.sql', -1472440848, 'shortlink', '2027-01-01 05:27:18.909822', 180, true),
	(13, '13', 'visit logs and rejected rows', 'SQL', 'V13__visit_logs_and_rejected_rows.sql', -510561431, 'shortlink', '2027-01-01 05:27:19.139191', 28, true),
	(14, '14', 'sign on and invitations', 'SQL', 'V14__sign_on_and_invitations.sql', 1971422904, 'shortlink', '2027-01-01 05:27:19.208372', 50, true),
	(15, '15', 'reports', 'SQL', 'V15__reports.sql', -56369844, 'shortlink', '2027-01-01 05:27:19.284894', 82, true),
	(16, '16', 'domain branding', 'SQL', 'V16__domain_branding.sql', 239669341, 'shortlink', '2027-01-01 05:27:19.422588', 17, true),
	(17, '17', 'events', 'SQL', 'V17__events.sql', 842311082, 'shortlink', '2027-01-01 05:27:19.463126', 85, true),
	(18, '18', 'target checks', 'SQL', 'V18__target_checks.sql', 2123870287, 'shortlink', '2027-01-01 05:27:19.58476', 66, true),
	(19, '19', 'links in kept answers', 'SQL', 'V19__links_in_kept_answers.sql', -125224765, 'shortlink', '2027-01-01 05:27:19.685445', 11, true),
	(20, '20', 'keys made by keys', 'SQL', 'V20__keys_made_by_keys.sql', 2011097015, 'shortlink', '2027-01-01 05:27:19.734527', 15, true);

INSERT INTO public.idempotent_request VALUES
	('\x333063ebe9bb0b01d8e72aa7c7332264dbd31faeecb9c733be4011f3ae40e32f', 3, '793b81a0-da83-4aa3-ac31-33249cdd62b7', '\x46809c63e061b687887448ec891fcef310ab4db160758dc086cb5ead3e730912467afd94d4983155f33f85aad93660d35be026365750f9f1f8554a0f7a01e98f7184f6b278c88a7f0e25881ef911da4bbb378dc3d3c09e21718fc5e1502c11db7ffa7a66c6c0af0ebdc7606d13d3fcca7b69b9d3abb0c771fa678098975720b34fed3d9d573e6201c6276c246b7e67975ab30b2942ae69d68f9fc4f1cf79484a4d391eb6e92043e522f67bdb08e0308cd5e020f2a6d31dc9e19b938fa1b1fbcf2aa12efd9fada6646a4f5567c43a3d66dd85e8f8d3979848ee265aa31bbebee371f4f06859d9610d14db531cd3daadb400055c1b6136302e3c86e1ae0ef98e4b518f0114176cf064c5b81fec3c02ed37d7298ca703680bd7b74dba992aa520e5103f9e25717727a6079f1009bdede64e9b47479de71f61bd239715f247f6ea77c48930816a0b07a390511f3a7d3ac31893032b7061aabef361b48e8252ad05b8a1167177c70b056220de2a054108cb600166ff4f5d967e4dfde6165748703d8b0627006bdad1c37fdd03b434ebddba42fda74ad1a0793a0deb892bf86347edb8057e220df8bd26b3fd1549f3f54778c55b5319c725c4f2dafa228e0d36dd77ec6a0b9be74dc1be4462200d8685bfa94fc6b35e01012940d483e99efa03fba248f3e287690786824e39cd59babba0838a7c3e63289e5938cdfedc0d417390e7ec0c6337b605e3d680ecd0dcdf7c57aeb3e0d208014fcd7ba2017d8531700e7d35d17ab25ad5e2e6b324e1e9b8fde5e0861615e810d56e38dedf0a93325e8a5f883ddd5dc55058964b2758ea84dd2d1f95deecf3998f968421f16126b7f515e476665b1114fbe655c532343532503bcb6640a317ee0be5d2cae755cdfed1abecd6913230ba6632fb356bc19b8809c9ff85f034358b4a93a011e42d404660bdb1d22b40443a01719d53aede3b7c7cd7ce380dac0b9ac1a274de5820e851112ebd9d4fe39b140dd9b8628bb7af6c6a0df784c92d3fdd85a7bd05dd97d185897ca3db2323230388e2fc2d52e4f19f2c770677ece69f0ca9536ca34ae2f227a8eec6a60c3e52605bfe9aefc73d79eaf90b8160370acd95c5e4dfa65fe1df7c08f87885445d509fb5aee30c616a0e08b237e1eaf063d51e26c8920ecf9b04e3d49a26d7bf834aa2c8a9e407af3f31f110a897036c9f4b977dc9216e0993da4ce1ffe86d1a1f47385bbcf0378475ed7481b1c771befe756b6873c3a349dae738186bffa2137891955ab3cc2b7084a6558a088174e453d99aa23baf094abe5ed3d30f17f55a2840da2bb3968a65342a2f08d93543a108ac5dfcc2505deb48663b9d47c597972a3081c89a0fde559d0dfcbd4784e9e65837e6ad3a0dbd66f9a5d444f02a2bd65b92a3046835aba64127bf02f681a5cf8ba0e4c1d73bdd92faa9900677faee835dfb5922094664449db54e6bc3f8bf1063f3ed0e3d664cac604a6ecb060e25e1479528e845690d0052c7f770a84a44dae357eed805f919b6472ec52f568d28c44f35d79d90bf97ae351a4edfbad1f685b920169a31950ce6cb4059d9cc81c139860fdd9ff1a19342aa2dfc9f20bcfd0914c564cd4abc88b7ce8b60aa5eab827dcb95ec2be2b89b675f0042338bce75e673353b5f740f4217bea3239906dfc3464e41f10084c5013bfa60b1cdcdf5dae1e2bc248b7f592377b15b77aa0b43a7b655d08779873baa5ed1c81aa57eea44a4d1c177d8f96d976a83103ee01a7dd777c2171459aca52de1ea1fb2b70a17f6a71a0d97a73d028fdcc0e14d143d2c6fb6e1897acd7a67b6bb9135b28f10c37fbce775f4d517ac7b32a435bc34d98fef79eb9115c2fa8821cff6f87d810c609d4845338f61426c9ae0d1cd0bec97d74a2fb8f694ace3302fd11335d660fb1bd07760725e9392705143fb98c8aa5f591e4f845dfb46a2d3bb36f30b666c63b29bb41c61f3e640ecc7f61beeb9bed232ee78827d2b7c5aa98d42748ebab27caab753e8580814b9fd55c74b544ee38a3e1592786b51c6d8774ce5e9d8ab07a457461e0b3df0af581a6acdb0ac922b73b4c10758f81fe67ec97672cc844c703dc078ac191f8fb7b4590418a1f72b96dcf8e1e4b9f9483bff1141c02682a08ffd82c0949a3c72c00b23c5c100420d04e2acb7308ff5713e55e7f3f0e03b92ebaba3132fcebb55058a84035370a773ab1c5be9608ca0c968a5624eae92cdf6810bf030e1ad3071c67577120a0fdebc88055552697a980220095d13076b93b6d3d50675f8b16bb41cb08fd68383b29122e62b0eb50b0f20e21443d90eb2aeb06ef3efadbb89b9a8949b42ee134b6557f429c6526d197714d6dc3e9f56bbbf4f7cda690bce916453abaa9fa5a888ec58be628291fb3a0065a9cfb9654929019573bc3d57849946e0ddbeac3fc0e38151803981e48e716746163a8426de5f2ad65a2371def12f52c207b62b9894fec208b3b47c54fc058469f95e5abad3c91cc1ed23f4502ca332722155b418f54a1dee8e2d7b8b282b518745972a5c8a25e29c95118350d359f0648eddba87ee9854ffcc934e0fd6aaf7ef8040eb1fe823ecda40bf601fc27af8025dc3c2886ccfba6466e87e5d08bb993e4ef4de11a562136cb0f79c4d08ef55782a34c4693c52feda896265009c545d00938506cd367d04ec039a8a266775bc7d553c27041d990225741e75f52bfcccdf73f21b296618b459eacb50569157dab64edd50ee8dd8aa99ad2a9b72643fb989e7dcf31ac139e7470bb911b44572ab453e195935626afbe27c18bf52e36bc54a1013a1eef5379275f09124ecabda62bd08a9025327a067927c3989a291d5b484bce4c86406b85d7a7966e414c77f2de8b3a79ae5e079ae43fe2cdac52b39ff94ea94481d8f51601a71315234bb26ea7d7f97b26e542822ec552854a5031ff267906d023300cde969120d7244caeb1389f8f1635e72e952b8fe6c917ae28f0c8c3fcac23ea9fd4b2998aface4819b1b374b8903e87a4520a41449c65daedd7268db0196bbd51006b171cf396b0020720f723a3aed7da3cbd6c3871b5b7def800ab854585cb36b949af65c3471ac2825e91332362bbbe65fdcaeefc79357e2e6a64d8bd4ea8f8b770ab781d2f8f7110bc84331832673d0175e8ee01975cda9237a3ed84e52227c01573ee1cf5843f1b774cb85d77aa387fbda614020f18dc185cbc5f0737836535eb9d2108ec8cddb38c0b882b251d60dd1162e02a620fd6847ade5fabe519fe5a38eebf18c06051c12167cf5a9567f5680127917c55ae4246bb4830d16d3d86f0fad99c5913ba88bc31c10801a4669c7812a4372d79351e37b3b410ed2ecfe3002a8e5ba1fbc6c7675bc2b3fa98bde1a5fdd2935b03b450c4905af375fbe98f2b7f264', '2027-01-02 05:30:01.65318+00', '{-1263430743958351855,-3981124516591414756,5563404983384405141}'),
	('\x898df972a217a52eb239e9b4c6cd3951600ee12ded83d295f434cc0d1c0aa5a6', 0, '335fae0c-25a4-46fe-8f58-44d9ceb693da', '\xdb4e598ab0c4651f99679a8426a44bd2f70d4f7ad6750e20e3a9fac945f89dddb65c8beb9e87a416de82200fffa7fd3a80c3c43131b2cc3ac1fb2ac603f6b4f335c203bc4c6ed256c93012fd6b27f0ac510d8db03816843bb32d10c4818aa131218d510c384bf52eaed691b674b17d0757be97', '2027-01-02 05:30:07.235272+00', '{}');

INSERT INTO public.import_job VALUES
	('823f9202-2f6d-4577-b483-3ca6fe331a79', 2, false, 'done', NULL, NULL, '{"zone":"UTC","team":"marketing"}', '{"format":"CSV with commas","source":null,"visitLog":false,"encoding":"UTF-8","domain":"127.0.0.1","columns":[{"assigned":false,"example":"imported","field":"slug","name":"slug","reference":"slug"},{"assigned":false,"example":"https://example.com/imported","field":"targetUrl","name":"url","reference":"url"},{"assigned":false,"example":"Imported","field":"title","name":"title","reference":"title"},{"assigned":false,"example":"10","field":"clicks","name":"clicks","reference":"clicks"}],"warnings":[],"foreignDomains":[],"rows":3,"rowsDone":3,"created":2,"disabled":0,"unchanged":0,"rejectedCount":1,"rejected":[{"reason":"url: The scheme javascript: is never allowed. Use http or https.","row":4}],"notes":[],"sample":[{"row":2,"shortUrl":"http://127.0.0.1:8183/imported","targetUrl":"https://example.com/imported","title":"Imported","tags":[],"createdAt":null,"clicks":10,"enabled":true,"state":"active","expiresAt":null},{"row":3,"shortUrl":"http://127.0.0.1:8183/second","targetUrl":"https://example.com/second-import","title":null,"tags":[],"createdAt":null,"clicks":0,"enabled":true,"state":"active","expiresAt":null}],"error":null}', '2027-01-01 05:30:02.730668+00', '2027-01-01 05:30:03.136351+00', NULL, 'slug,url,title,clicks,rejectionReason
', false),
	('878b38fb-a352-4c84-af15-0b0ca3ec9c60', 2, false, 'done', NULL, NULL, '{"zone":"UTC","columns":"time=visitedAt,code=slug,from=referrer"}', '{"format":"CSV with commas","source":null,"visitLog":true,"encoding":"UTF-8","domain":"127.0.0.1","columns":[{"assigned":true,"example":"2024-03-05T12:00:00Z","field":"visitedAt","name":"time","reference":"time"},{"assigned":true,"example":"imported","field":"slug","name":"code","reference":"code"},{"assigned":true,"example":"https://news.example/","field":"referrer","name":"from","reference":"from"}],"warnings":[],"foreignDomains":[],"rows":2,"rowsDone":2,"created":2,"disabled":0,"unchanged":0,"rejectedCount":0,"rejected":[],"notes":[],"sample":[],"error":null}', '2027-01-01 05:30:03.318989+00', '2027-01-01 05:30:03.713534+00', NULL, 'time,code,from,rejectionReason
', false);

INSERT INTO public.import_report VALUES
	('823f9202-2f6d-4577-b483-3ca6fe331a79', 0, '2,created,http://127.0.0.1:8183/imported,https://example.com/imported,
3,created,http://127.0.0.1:8183/second,https://example.com/second-import,
4,rejected,,javascript:alert(1),url: The scheme javascript: is never allowed. Use http or https.
', 'bad,javascript:alert(1),,0,url: The scheme javascript: is never allowed. Use http or https.
'),
	('878b38fb-a352-4c84-af15-0b0ca3ec9c60', 0, '', '');

INSERT INTO public.imported_visit VALUES
	(40, 773380318059593786, 1, '878b38fb-a352-4c84-af15-0b0ca3ec9c60', 1),
	(40, 7378624436292234530, 1, '878b38fb-a352-4c84-af15-0b0ca3ec9c60', 1);

INSERT INTO public.installation VALUES
	(true, 'f745541965f8');

INSERT INTO public.invitation OVERRIDING SYSTEM VALUE VALUES
	(1, '0b9df8eb2bdf485fef16e04a409502b2323d394fe69fc6a67d50d7648a02343d', 'newcomer', 'member', NULL, 1, 1, '2027-01-08 05:30:04.319643+00'),
	(2, 'b52b69455d304f2489fcefc565f5dd577cd403de3d1b47a575250a3008fd57b9', 'viewer', 'member', 4, 1, 1, '2027-01-02 05:30:04.397252+00');

INSERT INTO public.link VALUES
	(1, 0, 'poster', 'poster', 3, 'https://example.com/poster', 'Spring poster', '{spring,print}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:46.238871+00', '2027-01-01 05:29:46.238871+00', NULL, '/poster
spring poster
https://example.com/poster
.example.com	', false, NULL, 7, NULL, 'crm-17', false, NULL, false),
	(2, 0, 'flyer', 'flyer', 2, 'https://example.com/flyer', NULL, '{spring}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[{"targetUrl":"https://example.com/a","weight":3},{"targetUrl":"https://example.com/b","weight":1}]', 1, '2027-01-01 05:29:46.877837+00', '2027-01-01 05:29:46.877837+00', NULL, '/flyer
https://example.com/flyer
https://example.com/a
https://example.com/b
.example.com	', false, NULL, 7, NULL, NULL, false, NULL, false),
	(3, 0, 'own', 'own', 3, 'https://example.com/own', NULL, '{spring}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:47.201874+00', '2027-01-01 05:29:47.201874+00', NULL, '/own
https://example.com/own
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(4, 0, 'зал/1', 'зал/1', 6, 'https://example.com/-1', 'Первый зал', '{зал}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:47.498918+00', '2027-01-01 05:29:47.498918+00', NULL, '/зал/1
первый зал
https://example.com/-1
/NGR/1
VLWIHP NGR
.example.com	', false, NULL, 8, NULL, NULL, false, NULL, false),
	(5, 0, 'personal', 'personal', 6, 'https://example.com/personal', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:47.821629+00', '2027-01-01 05:29:47.821629+00', NULL, '/personal
https://example.com/personal
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(6, 1, 'menu', 'menu', 3, 'https://example.com/menu', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:48.123449+00', '2027-01-01 05:29:48.123449+00', NULL, '/menu
https://example.com/menu
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(7, 1, 'ended', 'ended', 3, 'https://example.com/ended', NULL, '{}', false, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:48.430895+00', '2027-01-01 05:29:48.430895+00', NULL, '/ended
https://example.com/ended
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(8, 2, 'menu', 'menu', 2, 'https://example.com/reserved', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:48.761669+00', '2027-01-01 05:29:48.761669+00', NULL, '/menu
https://example.com/reserved
.example.com	', false, NULL, 7, NULL, NULL, false, NULL, false),
	(9, 0, 'over', 'over', 3, 'https://example.com/over', NULL, '{}', true, NULL, '2020-01-01 00:00:00+00', NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:49.102112+00', '2027-01-01 05:29:49.102112+00', NULL, '/over
https://example.com/over
.example.com	', false, NULL, NULL, 'https://example.com/archive', NULL, false, NULL, false),
	(10, 0, 'jira', 'jira', 3, 'https://jira.example/browse', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, true, false, '[]', '[]', 1, '2027-01-01 05:29:49.428681+00', '2027-01-01 05:29:49.428681+00', NULL, '/jira
https://jira.example/browse
.jira.example	', true, NULL, NULL, NULL, NULL, false, NULL, false),
	(11, 0, 'find', 'find', 3, 'https://wiki.example/search?q={path}', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:49.732455+00', '2027-01-01 05:29:49.732455+00', NULL, '/find
https://wiki.example/search?q={path}
.wiki.example	', true, NULL, NULL, NULL, NULL, false, NULL, false),
	(12, 0, 'jira/faq', 'jira/faq', 3, 'https://example.com/jira-faq', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:50.045763+00', '2027-01-01 05:29:50.045763+00', NULL, '/jira/faq
https://example.com/jira-faq
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(13, 0, 'Q&A', 'q&a', 3, 'https://example.com/Q-A', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:50.371052+00', '2027-01-01 05:29:50.371052+00', NULL, '/q&a
https://example.com/q-a
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(14, 0, 'tracked', 'tracked', 3, 'https://example.com/?utm_source=print', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, true, false, '[]', '[]', 1, '2027-01-01 05:29:50.727207+00', '2027-01-01 05:29:50.727207+00', NULL, '/tracked
https://example.com/?utm_source=print
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(15, 0, 'step-2', 'step-2', 3, 'http://127.0.0.1:8183/poster', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:51.038761+00', '2027-01-01 05:29:51.038761+00', NULL, '/step-2
http://127.0.0.1:8183/poster
.127.0.0.1	', false, '{0/poster}', NULL, NULL, NULL, false, NULL, false),
	(16, 0, 'step-1', 'step-1', 3, 'http://127.0.0.1:8183/step-2', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:51.374286+00', '2027-01-01 05:29:51.374286+00', NULL, '/step-1
http://127.0.0.1:8183/step-2
.127.0.0.1	', false, '{0/step-2}', NULL, NULL, NULL, false, NULL, false),
	(17, 0, 'promo', 'promo', 3, 'https://example.com/promo', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:51.687652+00', '2027-01-01 05:29:51.687652+00', NULL, '/promo
https://example.com/promo
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(18, 0, 'PROMO', 'promo', 3, 'https://example.com/PROMO', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:51.99718+00', '2027-01-01 05:29:51.99718+00', NULL, '/promo
https://example.com/promo
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(19, 0, 'Promo', 'promo', 3, 'https://example.com/Promo', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:52.3001+00', '2027-01-01 05:29:52.3001+00', NULL, '/promo
https://example.com/promo
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(20, 0, 'mail', 'mail', 3, 'https://example.com/mail', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:52.583146+00', '2027-01-01 05:29:52.583146+00', NULL, '/mail
https://example.com/mail
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(21, 0, 'mall', 'mall', 6, 'https://example.com/mall', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:52.894527+00', '2027-01-01 05:29:52.894527+00', NULL, '/mall
https://example.com/mall
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(22, 0, 'café', 'café', 3, 'https://example.com/caf', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:53.240648+00', '2027-01-01 05:29:53.240648+00', NULL, '/café
https://example.com/caf
/cafZ
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(23, 0, 'cafe', 'cafe', 6, 'https://example.com/cafe', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:53.696129+00', '2027-01-01 05:29:53.696129+00', NULL, '/cafe
https://example.com/cafe
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(24, 0, 'open-day', 'open-day', 3, 'https://example.com/open-day', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:54.037445+00', '2027-01-01 05:29:54.037445+00', NULL, '/open-day
https://example.com/open-day
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(25, 0, 'openday', 'openday', 6, 'https://example.com/openday', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:54.357283+00', '2027-01-01 05:29:54.357283+00', NULL, '/openday
https://example.com/openday
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(26, 0, 'once', 'once', 3, 'https://example.com/once', NULL, '{}', true, NULL, NULL, 1, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:54.6646+00', '2027-01-01 05:29:54.6646+00', NULL, '/once
https://example.com/once
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(28, 0, 'watched', 'watched', 3, 'http://127.0.0.1:8184/page', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:55.350725+00', '2027-01-01 05:29:55.350725+00', NULL, '/watched
http://127.0.0.1:8184/page
.127.0.0.1	', false, NULL, NULL, NULL, NULL, true, NULL, false),
	(29, 0, 'banned', 'banned', 3, 'https://example.com/banned', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:55.998411+00', '2027-01-01 05:29:55.998411+00', NULL, '/banned
https://example.com/banned
.example.com	', false, NULL, NULL, NULL, NULL, false, 'Phishing', false),
	(30, 0, 'banned-deleted', 'banned-deleted', 3, 'https://example.com/banned-deleted', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 2, '2027-01-01 05:29:56.650688+00', '2027-01-01 05:29:57.353533+00', '2027-01-01 05:29:57.353533+00', '/banned-deleted
https://example.com/banned-deleted
.example.com	', false, NULL, NULL, NULL, NULL, false, 'Spam', false),
	(31, 0, 'spam', 'spam', 5, 'https://example.com/spam', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:57.729995+00', '2027-01-01 05:29:57.729995+00', NULL, '/spam
https://example.com/spam
.example.com	', false, NULL, NULL, NULL, NULL, false, 'Spam', false),
	(32, 0, 'erased', 'erased', 3, '', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:58.738073+00', '2027-01-01 05:29:58.738073+00', '2027-01-01 05:29:59.097198+00', NULL, false, NULL, NULL, NULL, NULL, false, NULL, true),
	(33, 0, 'again', 'again', 3, 'https://example.com/first', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 2, '2027-01-01 05:29:59.619257+00', '2027-01-01 05:29:59.953281+00', '2027-01-01 05:29:59.953281+00', '/again
https://example.com/first
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(34, 0, 'again', 'again', 3, 'https://example.com/second', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 3, '2027-01-01 05:30:00.304961+00', '2027-01-01 05:30:00.304961+00', NULL, '/again
https://example.com/second
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(35, 1, 'deleted', 'deleted', 3, 'https://example.com/deleted', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 2, '2027-01-01 05:30:00.645929+00', '2027-01-01 05:30:00.990502+00', '2027-01-01 05:30:00.990502+00', '/deleted
https://example.com/deleted
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(27, 0, 'three', 'three', 3, 'https://example.com/three', NULL, '{}', true, NULL, NULL, 3, 2, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:29:54.998089+00', '2027-01-01 05:29:54.998089+00', NULL, '/three
https://example.com/three
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(36, 0, '3993F2X', '3993f2x', NULL, 'https://example.com/public', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:30:01.362454+00', '2027-01-01 05:30:01.362454+00', NULL, '/3993f2x
https://example.com/public
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(37, 0, 'H0sF7nr', 'h0sf7nr', 3, 'https://example.com/batch-0', 'From a job', '{batch,done}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 2, '2027-01-01 05:30:01.537885+00', '2027-01-01 05:30:01.777814+00', NULL, '/h0sf7nr
from a job
https://example.com/batch-0
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(38, 0, 'j9HjbYg', 'j9hjbyg', 3, 'https://example.com/batch-1', 'From a job', '{batch,done}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 2, '2027-01-01 05:30:01.537885+00', '2027-01-01 05:30:01.784259+00', NULL, '/j9hjbyg
from a job
https://example.com/batch-1
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(39, 0, 'ftTSFIi', 'fttsfii', 3, 'https://example.com/batch-2', 'From a job', '{batch,done}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 2, '2027-01-01 05:30:01.537885+00', '2027-01-01 05:30:01.784473+00', NULL, '/fttsfii
from a job
https://example.com/batch-2
.example.com	', false, NULL, NULL, NULL, NULL, false, NULL, false),
	(40, 0, 'imported', 'imported', 2, 'https://example.com/imported', 'Imported', '{}', true, NULL, NULL, NULL, 10, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:30:02.814281+00', '2027-01-01 05:30:02.814281+00', NULL, '/imported
imported
https://example.com/imported
.example.com	', false, NULL, 7, NULL, NULL, false, NULL, false),
	(41, 0, 'second', 'second', 2, 'https://example.com/second-import', NULL, '{}', true, NULL, NULL, NULL, 0, NULL, false, false, '[]', '[]', 1, '2027-01-01 05:30:02.814281+00', '2027-01-01 05:30:02.814281+00', NULL, '/second
https://example.com/second-import
.example.com	', false, NULL, 7, NULL, NULL, false, NULL, false);

INSERT INTO public.link_check VALUES
	(28, 'ok', 200, '2027-01-01 05:29:55.930128+00', NULL, '1d1ec8095a9191e8e63dfbbe3d92e1df', NULL, 0, NULL, NULL);

INSERT INTO public.link_tag VALUES
	(1, 'spring', 7, '2027-01-01 05:29:46.238871+00'),
	(1, 'print', 7, '2027-01-01 05:29:46.238871+00'),
	(2, 'spring', 7, '2027-01-01 05:29:46.877837+00'),
	(3, 'spring', 3, '2027-01-01 05:29:47.201874+00'),
	(4, 'зал', 8, '2027-01-01 05:29:47.498918+00'),
	(37, 'batch', 3, '2027-01-01 05:30:01.537885+00'),
	(37, 'done', 3, '2027-01-01 05:30:01.537885+00'),
	(38, 'batch', 3, '2027-01-01 05:30:01.537885+00'),
	(38, 'done', 3, '2027-01-01 05:30:01.537885+00'),
	(39, 'batch', 3, '2027-01-01 05:30:01.537885+00'),
	(39, 'done', 3, '2027-01-01 05:30:01.537885+00');

INSERT INTO public.link_total VALUES
	(7, 3, 0, 0, 0, NULL, 0),
	(8, 7, 0, 0, 0, NULL, 0),
	(9, 3, 0, 0, 0, NULL, 0),
	(11, 3, 0, 0, 0, NULL, 0),
	(12, 3, 0, 0, 0, NULL, 0),
	(13, 3, 0, 0, 0, NULL, 0),
	(14, 3, 0, 0, 0, NULL, 0),
	(15, 3, 0, 0, 0, NULL, 0),
	(16, 3, 0, 0, 0, NULL, 0),
	(17, 3, 0, 0, 0, NULL, 0),
	(18, 3, 0, 0, 0, NULL, 0),
	(19, 3, 0, 0, 0, NULL, 0),
	(20, 3, 0, 0, 0, NULL, 0),
	(21, 6, 0, 0, 0, NULL, 0),
	(22, 3, 0, 0, 0, NULL, 0),
	(23, 6, 0, 0, 0, NULL, 0),
	(24, 3, 0, 0, 0, NULL, 0),
	(25, 6, 0, 0, 0, NULL, 0),
	(26, 3, 0, 0, 0, NULL, 0),
	(28, 3, 0, 0, 0, NULL, 0),
	(29, 3, 0, 0, 0, NULL, 0),
	(30, 3, 0, 0, 0, NULL, 0),
	(31, 5, 0, 0, 0, NULL, 0),
	(33, 3, 0, 0, 0, NULL, 0),
	(34, 3, 0, 0, 0, NULL, 0),
	(35, 3, 0, 0, 0, NULL, 0),
	(36, NULL, 0, 0, 0, NULL, 0),
	(37, 3, 0, 0, 0, NULL, 0),
	(38, 3, 0, 0, 0, NULL, 0),
	(39, 3, 0, 0, 0, NULL, 0),
	(41, 7, 0, 0, 0, NULL, 0),
	(40, 7, 10, 0, 8, '2024-03-06 12:15:00+00', 0),
	(1, 7, 5, 1, 0, '2027-01-01 05:30:09.913358+00', 0),
	(2, 7, 4, 0, 0, '2027-01-01 05:30:09.913358+00', 0),
	(3, 3, 1, 0, 0, '2027-01-01 05:30:09.913358+00', 0),
	(4, 8, 2, 0, 0, '2027-01-01 05:30:09.913358+00', 0),
	(5, 6, 1, 0, 0, '2027-01-01 05:30:09.913358+00', 0),
	(6, 3, 2, 0, 0, '2027-01-01 05:30:09.913358+00', 0),
	(10, 3, 1, 0, 0, '2027-01-01 05:30:09.913358+00', 0),
	(27, 3, 1, 0, 0, '2027-01-01 05:30:09.913358+00', 0);

INSERT INTO public.link_use VALUES
	(27, 'a25dac5f-7a31-499d-8c71-215e1a703937', 'a25dac5f-7a31-499d-8c71-215e1a703937', true, 'dedcfda3-ac8c-4be8-ae56-718b32e9a1c9', '2027-01-01 05:30:08.397652+00'),
	(27, '08cd4cf3-3576-4713-953a-cb221a775c35', '08cd4cf3-3576-4713-953a-cb221a775c35', true, 'dedcfda3-ac8c-4be8-ae56-718b32e9a1c9', '2027-01-01 05:30:21.848543+00');

INSERT INTO public.link_version VALUES
	(1, 1, 'created', 'editor', '2027-01-01 05:29:46.238871+00', '{"targetUrl":"https://example.com/poster","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":"Spring poster","tags":["spring","print"],"externalId":"crm-17","watch":false,"hasPassword":false,"owner":"editor","team":"marketing"}', NULL),
	(2, 1, 'created', 'manager', '2027-01-01 05:29:46.877837+00', '{"targetUrl":"https://example.com/flyer","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[{"targetUrl":"https://example.com/a","weight":3},{"targetUrl":"https://example.com/b","weight":1}],"goneUrl":null,"title":null,"tags":["spring"],"externalId":null,"watch":false,"hasPassword":false,"owner":"manager","team":"marketing"}', NULL),
	(3, 1, 'created', 'editor', '2027-01-01 05:29:47.201874+00', '{"targetUrl":"https://example.com/own","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":["spring"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(4, 1, 'created', 'colleague', '2027-01-01 05:29:47.498918+00', '{"targetUrl":"https://example.com/-1","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":"Первый зал","tags":["зал"],"externalId":null,"watch":false,"hasPassword":false,"owner":"colleague","team":"Музей/2030"}', NULL),
	(5, 1, 'created', 'colleague', '2027-01-01 05:29:47.821629+00', '{"targetUrl":"https://example.com/personal","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"colleague","team":null}', NULL),
	(6, 1, 'created', 'editor', '2027-01-01 05:29:48.123449+00', '{"targetUrl":"https://example.com/menu","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(7, 1, 'created', 'editor', '2027-01-01 05:29:48.430895+00', '{"targetUrl":"https://example.com/ended","enabled":false,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(8, 1, 'created', 'manager', '2027-01-01 05:29:48.761669+00', '{"targetUrl":"https://example.com/reserved","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"manager","team":"marketing"}', NULL),
	(9, 1, 'created', 'editor', '2027-01-01 05:29:49.102112+00', '{"targetUrl":"https://example.com/over","enabled":true,"startsAt":null,"expiresAt":"2020-01-01T00:00:00Z","maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":"https://example.com/archive","title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(10, 1, 'created', 'editor', '2027-01-01 05:29:49.428681+00', '{"targetUrl":"https://jira.example/browse","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":true,"forwardPath":true,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(11, 1, 'created', 'editor', '2027-01-01 05:29:49.732455+00', '{"targetUrl":"https://wiki.example/search?q={path}","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":true,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(12, 1, 'created', 'editor', '2027-01-01 05:29:50.045763+00', '{"targetUrl":"https://example.com/jira-faq","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(13, 1, 'created', 'editor', '2027-01-01 05:29:50.371052+00', '{"targetUrl":"https://example.com/Q-A","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(14, 1, 'created', 'editor', '2027-01-01 05:29:50.727207+00', '{"targetUrl":"https://example.com/?utm_source=print","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":true,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(15, 1, 'created', 'editor', '2027-01-01 05:29:51.038761+00', '{"targetUrl":"http://127.0.0.1:8183/poster","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(16, 1, 'created', 'editor', '2027-01-01 05:29:51.374286+00', '{"targetUrl":"http://127.0.0.1:8183/step-2","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(17, 1, 'created', 'editor', '2027-01-01 05:29:51.687652+00', '{"targetUrl":"https://example.com/promo","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(18, 1, 'created', 'editor', '2027-01-01 05:29:51.99718+00', '{"targetUrl":"https://example.com/PROMO","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(19, 1, 'created', 'editor', '2027-01-01 05:29:52.3001+00', '{"targetUrl":"https://example.com/Promo","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(20, 1, 'created', 'editor', '2027-01-01 05:29:52.583146+00', '{"targetUrl":"https://example.com/mail","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(21, 1, 'created', 'colleague', '2027-01-01 05:29:52.894527+00', '{"targetUrl":"https://example.com/mall","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"colleague","team":null}', NULL),
	(22, 1, 'created', 'editor', '2027-01-01 05:29:53.240648+00', '{"targetUrl":"https://example.com/caf","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(23, 1, 'created', 'colleague', '2027-01-01 05:29:53.696129+00', '{"targetUrl":"https://example.com/cafe","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"colleague","team":null}', NULL),
	(24, 1, 'created', 'editor', '2027-01-01 05:29:54.037445+00', '{"targetUrl":"https://example.com/open-day","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(25, 1, 'created', 'colleague', '2027-01-01 05:29:54.357283+00', '{"targetUrl":"https://example.com/openday","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"colleague","team":null}', NULL),
	(26, 1, 'created', 'editor', '2027-01-01 05:29:54.6646+00', '{"targetUrl":"https://example.com/once","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":1,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(27, 1, 'created', 'editor', '2027-01-01 05:29:54.998089+00', '{"targetUrl":"https://example.com/three","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":3,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(28, 1, 'created', 'editor', '2027-01-01 05:29:55.350725+00', '{"targetUrl":"http://127.0.0.1:8184/page","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":true,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(29, 1, 'created', 'editor', '2027-01-01 05:29:55.998411+00', '{"targetUrl":"https://example.com/banned","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(30, 1, 'created', 'editor', '2027-01-01 05:29:56.650688+00', '{"targetUrl":"https://example.com/banned-deleted","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(30, 2, 'deleted', 'editor', '2027-01-01 05:29:57.353533+00', '{"targetUrl":"https://example.com/banned-deleted","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(31, 1, 'created', 'spammer', '2027-01-01 05:29:57.729995+00', '{"targetUrl":"https://example.com/spam","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"spammer","team":null}', NULL),
	(33, 1, 'created', 'editor', '2027-01-01 05:29:59.619257+00', '{"targetUrl":"https://example.com/first","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(33, 2, 'deleted', 'editor', '2027-01-01 05:29:59.953281+00', '{"targetUrl":"https://example.com/first","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(34, 3, 'created', 'editor', '2027-01-01 05:30:00.304961+00', '{"targetUrl":"https://example.com/second","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(35, 1, 'created', 'editor', '2027-01-01 05:30:00.645929+00', '{"targetUrl":"https://example.com/deleted","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(35, 2, 'deleted', 'editor', '2027-01-01 05:30:00.990502+00', '{"targetUrl":"https://example.com/deleted","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(36, 1, 'created', NULL, '2027-01-01 05:30:01.362454+00', '{"targetUrl":"https://example.com/public","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":null,"team":null}', NULL),
	(37, 1, 'created', 'editor', '2027-01-01 05:30:01.537885+00', '{"targetUrl":"https://example.com/batch-0","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":["batch"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(38, 1, 'created', 'editor', '2027-01-01 05:30:01.537885+00', '{"targetUrl":"https://example.com/batch-1","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":["batch"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(39, 1, 'created', 'editor', '2027-01-01 05:30:01.537885+00', '{"targetUrl":"https://example.com/batch-2","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":["batch"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(37, 2, 'edited', 'editor', '2027-01-01 05:30:01.777814+00', '{"targetUrl":"https://example.com/batch-0","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":"From a job","tags":["batch","done"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(38, 2, 'edited', 'editor', '2027-01-01 05:30:01.784259+00', '{"targetUrl":"https://example.com/batch-1","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":"From a job","tags":["batch","done"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(39, 2, 'edited', 'editor', '2027-01-01 05:30:01.784473+00', '{"targetUrl":"https://example.com/batch-2","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":"From a job","tags":["batch","done"],"externalId":null,"watch":false,"hasPassword":false,"owner":"editor","team":null}', NULL),
	(40, 1, 'created', 'manager', '2027-01-01 05:30:02.814281+00', '{"targetUrl":"https://example.com/imported","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":"Imported","tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"manager","team":"marketing"}', NULL),
	(41, 1, 'created', 'manager', '2027-01-01 05:30:02.814281+00', '{"targetUrl":"https://example.com/second-import","enabled":true,"startsAt":null,"expiresAt":null,"maxClicks":null,"forwardQuery":false,"forwardPath":false,"permanent":false,"rules":[],"split":[],"goneUrl":null,"title":null,"tags":[],"externalId":null,"watch":false,"hasPassword":false,"owner":"manager","team":"marketing"}', NULL);

INSERT INTO public.shared_report OVERRIDING SYSTEM VALUE VALUES
	(1, '0350a791e6015c041a9cb2b712c885c6b9ae79f9a3afa9a8844725fedcb25d0a', 3, 3, NULL, 'spring', NULL, false, NULL, NULL, 'Europe/Vienna', NULL, '2027-01-01 05:30:03.874849+00'),
	(2, '2f324593a8975af0f7489f1cec553ad36333f329dd2d738075ff8d57c2cd9dee', 2, 7, NULL, NULL, 7, false, NULL, NULL, 'UTC', '2900-01-01 00:00:00+00', '2027-01-01 05:30:03.976621+00'),
	(3, 'fd62cda2e51421ed24273421da527e0a825b847f4c8884b19c900358b8736be8', 4, 4, 1, NULL, NULL, false, NULL, NULL, 'UTC', '2900-01-01 00:00:00+00', '2027-01-01 05:30:04.058681+00'),
	(4, '97a83292635c5dfd37c485b4f3ec404e06208dd9cafba1c9c2214fb5d9b81847', 3, 3, NULL, NULL, NULL, true, NULL, NULL, 'UTC', NULL, '2027-01-01 05:30:04.112541+00'),
	(5, '714f92e05cc55db1a13424274b8bd4e13a4e5c6b9e999c19851d66343ae29c08', 1, 1, NULL, NULL, NULL, false, NULL, 1, 'UTC', NULL, '2027-01-01 05:30:04.192001+00'),
	(6, 'ffedd4ee8d4f4644936b6c9b012d0e18b1fd3affaee873f723c490ae5e9fa648', 1, 1, NULL, NULL, NULL, false, 6, NULL, 'UTC', NULL, '2027-01-01 05:30:04.236546+00');

INSERT INTO public.sign_in VALUES
	('49f5289c1e3b15ccad37e2d594525b0398ee75a0db50e89e120e5154342e34d9', 2, 'UTC', '2027-01-31 05:30:07.150996+00');

INSERT INTO public.subscription VALUES
	('49496b2e-bad2-47be-ab3a-600997006321', 3, 3, NULL, NULL, '{link.created,link.updated,link.deleted,link.clicked}', NULL, false, NULL, '2027-01-01 05:29:46.016476+00', NULL, 'whsec_Ov3UIhw67YcZTPo8EElyiNj0SOc6UI1Uum46YUz799ik', NULL, NULL, 0, 0, NULL, false, '2027-01-01 05:29:46.016476+00', NULL, NULL, '-infinity'),
	('91b800f5-e5e6-4748-90ee-f203fe74c3d9', 2, 7, 7, '2900-01-01 00:00:00+00', '{link.created,link.updated,link.deleted,link.clicked}', NULL, false, 'spring', '2027-01-01 05:29:46.073602+00', NULL, 'whsec_oZR7JhkwECmOZ1naOGj9nNh3J8I9ndYYEuRDTdiYb3z0', NULL, NULL, 0, 0, NULL, false, '2027-01-01 05:29:46.073602+00', NULL, NULL, '-infinity'),
	('1f1f71ab-7d0b-4518-9604-518777e3a3a2', 2, 2, NULL, NULL, '{link.created}', 7, false, NULL, '2027-01-01 05:29:46.129453+00', 'http://127.0.0.1:8184/hook', 'whsec_nsYNb5fcBXVaGkup2l4GM6uBhAQNAFAxO7JuoXV3iKjh', 'whsec_0j4HNHYgbxIeb42eIFjuepNyLMJW0wBs91zeLlsuZGn4', '2027-01-02 05:30:04.791161+00', 0, 1, '2027-01-01 05:29:47.101517+00', true, '2027-01-01 05:29:48.101517+00', 'The receiver answered 410, which asks for no more events.', NULL, '2027-01-01 05:29:47.101517+00');

INSERT INTO public.target_fetch VALUES
	(28, 'check', '12ca17b49af2289436f303e0166030a2', false, '2027-01-02 05:29:55.930128+00', 0, NULL, '-infinity');

INSERT INTO public.team VALUES
	(7, 'marketing', '/marketing', '2027-01-01 05:29:44.401912+00'),
	(8, 'Музей/2030', NULL, '2027-01-01 05:29:44.512567+00');

INSERT INTO public.team_member VALUES
	(7, 2, 'manager', false),
	(7, 3, 'editor', false),
	(7, 4, 'viewer', false),
	(8, 6, 'editor', true);

INSERT INTO public.webhook_delivery OVERRIDING SYSTEM VALUE VALUES
	(1, '1f1f71ab-7d0b-4518-9604-518777e3a3a2', 'evt_b7ddde470acc48918e824de4c8011932_1', 'link.created', 1, 1, '2027-01-01 05:29:46.666587+00', 'failed', 410, NULL);

SELECT pg_catalog.setval('public.api_key_id_seq', 9, true);

SELECT pg_catalog.setval('public.app_user_id_seq', 8, true);

SELECT pg_catalog.setval('public.audit_entry_id_seq', 48, true);

SELECT pg_catalog.setval('public.change_feed_id_seq', 55, true);

SELECT pg_catalog.setval('public.domain_id_seq', 2, true);

SELECT pg_catalog.setval('public.event_chunk_id_seq', 49, true);

SELECT pg_catalog.setval('public.invitation_id_seq', 2, true);

SELECT pg_catalog.setval('public.link_id_seq', 42, true);

SELECT pg_catalog.setval('public.shared_report_id_seq', 6, true);

SELECT pg_catalog.setval('public.webhook_delivery_id_seq', 1, true);

ALTER TABLE ONLY public.abuse_key
    ADD CONSTRAINT abuse_key_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.api_key
    ADD CONSTRAINT api_key_key_hash_key UNIQUE (key_hash);

ALTER TABLE ONLY public.api_key
    ADD CONSTRAINT api_key_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.app_user
    ADD CONSTRAINT app_user_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.audit_entry
    ADD CONSTRAINT audit_entry_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.blocked_host
    ADD CONSTRAINT blocked_host_pkey PRIMARY KEY (host);

ALTER TABLE ONLY public.bulk_job
    ADD CONSTRAINT bulk_job_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.change_feed_counter
    ADD CONSTRAINT change_feed_counter_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.change_feed
    ADD CONSTRAINT change_feed_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.click_batch
    ADD CONSTRAINT click_batch_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.click_group_day
    ADD CONSTRAINT click_group_day_pkey PRIMARY KEY (workspace_id, owner_id, tag, start, domain_id);

ALTER TABLE ONLY public.click_membership
    ADD CONSTRAINT click_membership_pkey PRIMARY KEY (link_id);

ALTER TABLE ONLY public.click_period
    ADD CONSTRAINT click_period_pkey PRIMARY KEY (link_id, span, start);

ALTER TABLE ONLY public.domain
    ADD CONSTRAINT domain_host_key UNIQUE (host);

ALTER TABLE ONLY public.domain
    ADD CONSTRAINT domain_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_chunk
    ADD CONSTRAINT event_chunk_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_erasure
    ADD CONSTRAINT event_erasure_pkey PRIMARY KEY (link_id);

ALTER TABLE ONLY public.event_feed
    ADD CONSTRAINT event_feed_pkey PRIMARY KEY (subscription_id);

ALTER TABLE ONLY public.fetch_host
    ADD CONSTRAINT fetch_host_pkey PRIMARY KEY (host);

ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);

ALTER TABLE ONLY public.idempotent_request
    ADD CONSTRAINT idempotent_request_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.import_file
    ADD CONSTRAINT import_file_pkey PRIMARY KEY (id, part);

ALTER TABLE ONLY public.import_job
    ADD CONSTRAINT import_job_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.import_report
    ADD CONSTRAINT import_report_pkey PRIMARY KEY (job_id, part);

ALTER TABLE ONLY public.imported_target
    ADD CONSTRAINT imported_target_pkey PRIMARY KEY (digest);

ALTER TABLE ONLY public.imported_visit
    ADD CONSTRAINT imported_visit_pkey PRIMARY KEY (link_id, fingerprint);

ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.invitation
    ADD CONSTRAINT invitation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.invitation
    ADD CONSTRAINT invitation_token_hash_key UNIQUE (token_hash);

ALTER TABLE ONLY public.link_check
    ADD CONSTRAINT link_check_pkey PRIMARY KEY (link_id);

ALTER TABLE ONLY public.link
    ADD CONSTRAINT link_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.link_tag
    ADD CONSTRAINT link_tag_pkey PRIMARY KEY (link_id, tag);

ALTER TABLE ONLY public.link_total
    ADD CONSTRAINT link_total_pkey PRIMARY KEY (link_id);

ALTER TABLE ONLY public.link_use
    ADD CONSTRAINT link_use_pkey PRIMARY KEY (link_id, ticket, attempt);

ALTER TABLE ONLY public.link_version
    ADD CONSTRAINT link_version_pkey PRIMARY KEY (link_id, version);

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_token_hash_key UNIQUE (token_hash);

ALTER TABLE ONLY public.sign_in
    ADD CONSTRAINT sign_in_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY public.spent_captcha
    ADD CONSTRAINT spent_captcha_pkey PRIMARY KEY (challenge);

ALTER TABLE ONLY public.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.target_fetch
    ADD CONSTRAINT target_fetch_pkey PRIMARY KEY (link_id, purpose);

ALTER TABLE ONLY public.team_member
    ADD CONSTRAINT team_member_pkey PRIMARY KEY (team_id, user_id);

ALTER TABLE ONLY public.team
    ADD CONSTRAINT team_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.webhook_delivery
    ADD CONSTRAINT webhook_delivery_pkey PRIMARY KEY (id);

CREATE INDEX api_key_made_by ON public.api_key USING btree (made_by_key_id) WHERE (made_by_key_id IS NOT NULL);

CREATE INDEX api_key_team ON public.api_key USING btree (team_id) WHERE (team_id IS NOT NULL);

CREATE INDEX api_key_user ON public.api_key USING btree (user_id);

CREATE UNIQUE INDEX app_user_identity ON public.app_user USING btree (issuer, subject);

CREATE UNIQUE INDEX app_user_name ON public.app_user USING btree (public.folded_name(name), namesake);

CREATE INDEX audit_entry_action ON public.audit_entry USING btree (action, at, id);

CREATE INDEX audit_entry_actor ON public.audit_entry USING btree (public.folded_name(actor), at, id);

CREATE UNIQUE INDEX audit_entry_hour ON public.audit_entry USING btree (action, subject, hour) WHERE (hour IS NOT NULL);

CREATE INDEX audit_entry_newest ON public.audit_entry USING btree (at, id);

CREATE UNIQUE INDEX change_feed_position ON public.change_feed USING btree ("position") WHERE ("position" IS NOT NULL);

CREATE INDEX click_batch_age ON public.click_batch USING btree (written_at);

CREATE INDEX click_inbox_link ON public.click_inbox USING btree (link_id);

CREATE INDEX click_membership_domain ON public.click_membership USING btree (domain_id);

CREATE INDEX click_membership_tags ON public.click_membership USING gin (tags);

CREATE INDEX click_membership_workspace ON public.click_membership USING btree (workspace_id, owner_id);

CREATE INDEX click_period_time ON public.click_period USING btree (span, start) WHERE ((span + 0) <> 0);

CREATE INDEX event_chunk_position ON public.event_chunk USING btree (subscription_id, last_position);

CREATE INDEX event_chunk_unplaced ON public.event_chunk USING btree (id) WHERE (last_position IS NULL);

CREATE INDEX fetch_host_looked ON public.fetch_host USING btree (looked_at);

CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);

CREATE INDEX idempotent_request_expiry ON public.idempotent_request USING btree (expires_at);

CREATE INDEX import_job_owner ON public.import_job USING btree (owner_id, created_at);

CREATE INDEX link_banned ON public.link USING btree (domain_id, slug) WHERE (ban_reason IS NOT NULL);

CREATE INDEX link_check_broken ON public.link_check USING btree (link_id) WHERE (state = 'broken'::text);

CREATE INDEX link_controlled ON public.link USING btree (created_at, id) WHERE ((NOT enabled) OR (starts_at IS NOT NULL) OR (expires_at IS NOT NULL) OR (max_clicks IS NOT NULL));

CREATE INDEX link_deleted ON public.link USING btree (deleted_at) WHERE ((deleted_at IS NOT NULL) AND (target_url <> ''::text));

CREATE INDEX link_deleted_domain ON public.link USING btree (domain_id, id) WHERE (deleted_at IS NOT NULL);

CREATE INDEX link_deleted_newest ON public.link USING btree (created_at, id) WHERE ((deleted_at IS NOT NULL) AND (target_url <> ''::text));

CREATE UNIQUE INDEX link_external_id ON public.link USING btree (external_id, COALESCE(team_id, owner_id)) WHERE ((external_id IS NOT NULL) AND (deleted_at IS NULL));

CREATE INDEX link_leads_to ON public.link USING gin (leads_to) WITH (fastupdate=off) WHERE (leads_to IS NOT NULL);

CREATE INDEX link_newest ON public.link USING btree (created_at, id);

CREATE INDEX link_owner_newest ON public.link USING btree (owner_id, created_at, id);

CREATE INDEX link_search ON public.link USING gin (search_text public.gin_trgm_ops);

CREATE UNIQUE INDEX link_slug ON public.link USING btree (domain_id, slug) WHERE (deleted_at IS NULL);

CREATE INDEX link_slug_fold ON public.link USING btree (slug_fold);

CREATE INDEX link_tag_newest ON public.link_tag USING btree (tag, created_at, link_id);

CREATE INDEX link_tag_owner ON public.link_tag USING btree (workspace_id, tag, created_at, link_id);

CREATE INDEX link_team_owner ON public.link USING btree (team_id, owner_id) WHERE (team_id IS NOT NULL);

CREATE INDEX link_total_clicks ON public.link_total USING btree (clicks, link_id);

CREATE INDEX link_total_owner ON public.link_total USING btree (workspace_id, clicks, link_id);

CREATE INDEX link_unsearchable ON public.link USING btree (created_at, id) WHERE ((search_text IS NULL) AND (target_url <> ''::text));

CREATE INDEX link_with_signs ON public.link USING btree (domain_id, slug) WHERE (slug ~ '[/+~@=&!$''()*,;:]'::text);

CREATE INDEX link_workspace_newest ON public.link USING btree (COALESCE(team_id, owner_id), created_at, id);

CREATE INDEX rehearsed_link_key ON public.rehearsed_link USING btree (key, rehearsal);

CREATE INDEX shared_report_link ON public.shared_report USING btree (link_id) WHERE (link_id IS NOT NULL);

CREATE INDEX shared_report_maker ON public.shared_report USING btree (maker_id);

CREATE INDEX sign_in_expiry ON public.sign_in USING btree (expires_at);

CREATE INDEX sign_in_user ON public.sign_in USING btree (user_id);

CREATE INDEX spent_captcha_expiry ON public.spent_captcha USING btree (expires_at);

CREATE INDEX subscription_user ON public.subscription USING btree (user_id);

CREATE INDEX target_fetch_due ON public.target_fetch USING btree (purpose, due_at);

CREATE INDEX team_member_user ON public.team_member USING btree (user_id);

CREATE UNIQUE INDEX team_name ON public.team USING btree (public.folded_name(name));

CREATE INDEX webhook_delivery_newest ON public.webhook_delivery USING btree (subscription_id, id);

CREATE INDEX webhook_delivery_queued ON public.webhook_delivery USING btree (subscription_id) WHERE (state = 'queued'::text);

CREATE TRIGGER feed_row AFTER INSERT OR DELETE OR UPDATE ON public.blocked_host FOR EACH ROW EXECUTE FUNCTION public.feed_row();

CREATE TRIGGER feed_row AFTER INSERT OR DELETE OR UPDATE ON public.domain FOR EACH ROW EXECUTE FUNCTION public.feed_row();

CREATE TRIGGER link_gone AFTER DELETE ON public.link_total FOR EACH ROW EXECUTE FUNCTION public.click_regroup('link_id');

CREATE TRIGGER link_regrouped AFTER UPDATE OF owner_id, team_id, tags, deleted_at ON public.link FOR EACH ROW WHEN (((((old.owner_id IS DISTINCT FROM new.owner_id) OR (old.team_id IS DISTINCT FROM new.team_id)) OR (old.tags IS DISTINCT FROM new.tags)) OR (old.deleted_at IS DISTINCT FROM new.deleted_at))) EXECUTE FUNCTION public.click_regroup('id');

CREATE CONSTRAINT TRIGGER take_position AFTER INSERT ON public.change_feed DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.take_position();

ALTER TABLE ONLY public.api_key
    ADD CONSTRAINT api_key_made_by_key_id_fkey FOREIGN KEY (made_by_key_id) REFERENCES public.api_key(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.api_key
    ADD CONSTRAINT api_key_team_id_fkey FOREIGN KEY (team_id) REFERENCES public.team(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.api_key
    ADD CONSTRAINT api_key_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.bulk_job
    ADD CONSTRAINT bulk_job_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.import_file
    ADD CONSTRAINT import_file_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.import_job
    ADD CONSTRAINT import_job_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.import_report
    ADD CONSTRAINT import_report_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.import_job(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.imported_visit
    ADD CONSTRAINT imported_visit_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link_total(link_id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitation
    ADD CONSTRAINT invitation_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.api_key(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitation
    ADD CONSTRAINT invitation_maker_id_fkey FOREIGN KEY (maker_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitation
    ADD CONSTRAINT invitation_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.link_check
    ADD CONSTRAINT link_check_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.link
    ADD CONSTRAINT link_domain_id_fkey FOREIGN KEY (domain_id) REFERENCES public.domain(id);

ALTER TABLE ONLY public.link
    ADD CONSTRAINT link_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.app_user(id);

ALTER TABLE ONLY public.link_tag
    ADD CONSTRAINT link_tag_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.link
    ADD CONSTRAINT link_team_id_fkey FOREIGN KEY (team_id) REFERENCES public.team(id);

ALTER TABLE ONLY public.link_total
    ADD CONSTRAINT link_total_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.link_version
    ADD CONSTRAINT link_version_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_domain_id_fkey FOREIGN KEY (domain_id) REFERENCES public.domain(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.api_key(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_maker_id_fkey FOREIGN KEY (maker_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.shared_report
    ADD CONSTRAINT shared_report_team_id_fkey FOREIGN KEY (team_id) REFERENCES public.team(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sign_in
    ADD CONSTRAINT sign_in_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.subscription
    ADD CONSTRAINT subscription_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.api_key(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.subscription
    ADD CONSTRAINT subscription_team_id_fkey FOREIGN KEY (team_id) REFERENCES public.team(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.subscription
    ADD CONSTRAINT subscription_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.target_fetch
    ADD CONSTRAINT target_fetch_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.link(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.team_member
    ADD CONSTRAINT team_member_team_id_fkey FOREIGN KEY (team_id) REFERENCES public.team(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.team_member
    ADD CONSTRAINT team_member_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.webhook_delivery
    ADD CONSTRAINT webhook_delivery_subscription_id_fkey FOREIGN KEY (subscription_id) REFERENCES public.subscription(id) ON DELETE CASCADE;
