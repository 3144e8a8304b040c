"""A browser without scripts, as the test client can play one."""

import html
import re

from django.test import Client
from django.urls import reverse

from charforge.campaigns import credentials
from charforge.campaigns.tokens import new_id, new_secret
from charforge.pages.browser import TOKEN_COOKIE


def text_of(response):
    """What a reader sees on the page, on one line."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.content.decode())).split())


class Visitor(Client):
    def __init__(self, seat=None):
        super().__init__(SERVER_NAME="localhost")
        self.cookies[TOKEN_COOKIE] = self.token = new_secret()
        if seat:
            credentials.hand_to_browser(seat, self.token)

    def read(self, path, **query):
        response = self.get(path, query, follow=True)
        assert response.status_code == 200, text_of(response)
        return text_of(response)

    def submit(self, path, do, form=None, once=None, **fields):
        """Send a form, and follow where it leads."""
        data = {"do": do, "form": form or do, "once": once or new_id(), **fields}
        return self.post(path, data, follow=True)


def campaign_page(table, page=""):
    return reverse("campaign", args=[table.id]) + page


def character_page(character_id, page=""):
    return reverse("sheet", args=[character_id]) + page
