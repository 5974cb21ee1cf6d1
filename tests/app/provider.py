"""An OpenID Connect provider on a free port, which logs in whoever `subject` names."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key, self.subject = RSAKey.generate_key(2048, {"kid": "1"}), "first"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, url = urlsplit(self.path), self.server.url
        if address.path == "/authorize":
            self.server.asked = asked = dict(parse_qsl(address.query))
            back = urlencode({"code": "1", "state": asked["state"]})
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{back}")
            return self.end_headers()
        if address.path == "/keys":
            return self.answer(keys=[self.server.key.as_dict(private=False)])
        self.answer(
            issuer=url,
            authorization_endpoint=f"{url}/authorize",
            token_endpoint=f"{url}/token",
            jwks_uri=f"{url}/keys",
        )

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        now, server = int(time.time()), self.server
        facts = {
            "iss": server.url,
            "sub": server.subject,
            "aud": "tdd",
            "iat": now,
            "exp": now + 600,
        }
        facts["nonce"] = server.asked["nonce"]
        token = jwt.encode({"alg": "RS256", "kid": "1"}, facts, server.key)
        self.answer(access_token="1", token_type="Bearer", id_token=token)

    def answer(self, **fields):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(fields).encode())
