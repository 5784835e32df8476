use super::*;

#[test]
fn the_template_holds_every_default() {
    assert_eq!(Config::parse(TEMPLATE), Ok(Config::default()));
    for table in ["", "[limits]\n"] {
        let fault = toml::from_str::<Config>(&format!("{table}x = 1")).unwrap_err();
        for key in fault.message().split('`').skip(3).step_by(2).filter(|key| *key != "limits") {
            assert!(
                advice::settings().any(|known| known.key == key),
                "{key} is not in the template"
            );
        }
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_the_nearest_right_thing() {
    for (text, wanted) in [
        (
            "\nmtod = 'hi'",
            "line 2 (mtod = 'hi'): there is no setting mtod here. Did you mean motd?",
        ),
        ("watchers = 3", "Did you mean watchers, under [limits]?"),
        (
            "[limits]\n\nname = 'x'",
            "line 3 (name = 'x'): there is no setting name here. Did you mean name, above",
        ),
        ("entry = 'member'", "Did you mean \"members\"?"),
        ("games = ['pigg']", "Did you mean pig?"),
        ("stake = 'five'", "For example: stake = 5"),
        ("name\u{a0}= 'x'", "no-break space"),
        ("name = “x”", "curly quote"),
        ("stake = -1", "expected a whole number"),
        ("web = 'no'", "neither off nor ADDR:PORT"),
        ("public_url = 'tavern.example.org'", "such as https://"),
        ("trusted_proxies = ['10.0.0.0/40']", "not an address or a network"),
        ("[limits]\ngame_days = -1", "expected a whole number"),
        ("pace = -1", "from 0 to 100"),
        ("listen = '2222'", "ADDR:PORT"),
        ("proxy_listen = '2223'", "ADDR:PORT"),
        ("public_address = 'ssh://x'", "HOST:PORT"),
        ("[limits]\nvisits = 0", "line 2 (visits = 0): a limit is a whole number from 1"),
    ] {
        let fault = Config::parse(text).unwrap_err();
        assert!(fault.contains(wanted), "{fault}");
    }
}

#[test]
fn read_leniently_a_file_gives_each_wrong_line_and_keeps_the_right_ones() {
    let (config, faults) = Config::parse_leniently("mtod = 'hi'\nstake = 9\npace = 'slow\n");
    assert_eq!((config.stake, faults.len()), (9, 2), "{faults:?}");
    for one_fault in ["[limts]\nvisits = 3", "games = [\n'pig'\n'dixit',\n]", "gams = [\n'pig'\n]"]
    {
        assert_eq!(Config::parse_leniently(one_fault).1.len(), 1, "{one_fault}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let home = tempfile::tempdir().unwrap();
    let text = "\u{feff}# mine\r\n\r\nname = \"Café\"\r\n";
    for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
        std::fs::write(home.path().join("tavern.toml"), bytes).unwrap();
        assert_eq!(Config::load(home.path()).unwrap().name, "Café");
    }
}

#[test]
fn the_line_for_friends_follows_the_public_address() {
    let line = |address: &str| {
        Config::parse(&format!("public_address = '{address}'")).unwrap().ssh_line(Some("a-b-c"))
    };
    assert_eq!(line(""), "ssh a-b-c@localhost -p 2222");
    assert_eq!(line("inn.example"), "ssh a-b-c@inn.example -p 2222");
    assert_eq!(line("inn.example:22"), "ssh a-b-c@inn.example");
    assert_eq!(line("[2001:db8::1]:7"), "ssh a-b-c@2001:db8::1 -p 7");
}

#[test]
fn the_web_follows_listen_unless_it_is_set() {
    let web = |text| Config::parse(text).unwrap().web_address().map(|address| address.to_string());
    assert_eq!(web("").unwrap(), "[::]:8222");
    assert_eq!(web("listen = '127.0.0.1:22'").unwrap(), "127.0.0.1:8222");
    assert_eq!(web("listen = '127.0.0.1:0'").unwrap(), "127.0.0.1:0");
    assert_eq!(web("web = '127.0.0.1:80'").unwrap(), "127.0.0.1:80");
    assert_eq!(web("web = 'off'"), None);
}

#[test]
fn a_link_follows_the_public_url_or_else_the_public_address() {
    let link = |text| Config::parse(text).unwrap().url("a-b-c");
    assert_eq!(link("public_url = 'https://inn.example/'").unwrap(), "https://inn.example/a-b-c");
    assert_eq!(link("public_address = 'inn.example:22'").unwrap(), "http://inn.example:8222/a-b-c");
    assert_eq!(link("web = '[2001:db8::1]:80'").unwrap(), "http://[2001:db8::1]/a-b-c");
    assert_eq!(link("web = 'off'\npublic_url = 'https://inn.example'"), None);
}

#[test]
fn only_listed_proxies_are_trusted() {
    let config = Config::parse("trusted_proxies = ['10.0.0.0/8', '::1']").unwrap();
    let trusts = |address: &str| config.trusts_proxy(address.parse().unwrap());
    assert!(trusts("10.1.2.3") && trusts("::ffff:10.1.2.3") && trusts("::1"));
    assert!(!trusts("11.0.0.1") && !trusts("127.0.0.1"));
}

#[test]
fn with_no_public_address_friends_are_given_the_local_one() {
    let config = Config { local_address: Some([192, 168, 1, 7].into()), ..Config::default() };
    assert_eq!(config.ssh_line(None), "ssh 192.168.1.7 -p 2222");
    assert_eq!(config.url("").unwrap(), "http://192.168.1.7:8222/");
}
