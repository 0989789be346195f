use touchmove::online::{Address, Invitation};

#[test]
fn an_address_is_read_as_people_write_it() {
    for (text, socket, is_exposed) in [
        (" Chess.Example.org/ ", "wss://chess.example.org", false),
        ("example.org:8443/chess/", "wss://example.org:8443/chess", false),
        ("WSS://example.org:443/v1/socket", "wss://example.org", false),
        ("https://example.org/chess/game/abc123?from=mail", "wss://example.org/chess", false),
        ("http://example.org", "ws://example.org", true),
        ("http://localhost.example.org", "ws://localhost.example.org", true),
        ("192.0.2.7", "ws://192.0.2.7:8080", true),
        ("localhost", "ws://localhost:8080", false),
        ("[::1]:9000", "ws://[::1]:9000", false),
        ("2001:db8::7", "ws://[2001:db8::7]:8080", true),
    ] {
        let address: Address = text.parse().unwrap();
        assert_eq!((address.socket(), address.is_exposed()), (format!("{socket}/v1/socket"), is_exposed));
        assert_eq!(address.to_string().parse(), Ok(address));
    }
    for (text, cause) in [
        ("", "Give the server’s address"),
        ("ftp://example.org", "not ftp://"),
        ("my server", "“my server” is not a host"),
        ("localhost@example.org", "is not a host"),
        ("example.org:99999", "not “99999”"),
        ("example.org/a b\r\nHost: x", "is not a path"),
    ] {
        let said = text.parse::<Address>().unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn an_invitation_is_a_code_or_a_link_even_in_a_sentence() {
    let (code, server) = (Invitation::Challenge("ABC234".to_owned().try_into().unwrap()), "example.org".parse().ok());
    assert_eq!(Invitation::read(" abc-234\n"), Some((code.clone(), None)));
    assert_eq!(Invitation::read("Play me (https://example.org/challenge/ABC234)!"), Some((code, server.clone())));
    let game = Invitation::Game("abc".to_owned().try_into().unwrap());
    assert_eq!(Invitation::read("example.org/game/abc/#12"), Some((game, server)));
    assert_eq!(
        ["", "ABC23", "https://example.org/", "example.org/game/../x"].map(Invitation::read),
        [const { None }; 4]
    );
}
