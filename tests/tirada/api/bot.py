from django.test import Client

from accounts import tokens


class Bot:
    """Calls the API as a user, or as nobody. A path with no leading slash is the campaign's."""

    def __init__(self, group, user, writes=True):
        self.token = user and tokens.issue(user, "bot", writes=writes)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"} if user else {})
        self.campaign = f"/api/v1/campaigns/{group.campaign.uid}/"

    def url(self, path):
        if path.startswith("http"):
            return path
        return f"/api/v1{path}" if path.startswith("/") else self.campaign + path

    def get(self, path, headers=None, **query):
        return self.client.get(self.url(path), query, headers=headers)

    def post(self, path, data=None, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(self.url(path), data or {}, "application/json", headers=headers)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def all(self, path, **query):
        page = self.read(path, **query)
        return page["results"] + (self.all(page["next"]) if page["next"] else [])

    def do(self, path, data=None, status=(200, 201)):
        response = self.post(path, data)
        assert response.status_code in status, response.content
        return response.json()

    def act(self, character, action, **more):
        return self.do("actions/", {"character": character, "action": action, **more})


def error(response):
    """Checks the shape that every error has."""
    body = response.json()
    assert set(body) == {"code", "detail", "field", "reason"} and body["detail"]
    return response.status_code, body["code"], body["field"]
