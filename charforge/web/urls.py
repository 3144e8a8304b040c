from django.urls import URLPattern, URLResolver, include, path

from charforge.web.views import adventures, campaign, entrance, logs, screen, seats, settings, sheet

Routes = list[URLPattern | URLResolver]

campaign_pages: Routes = [
    path("", campaign.Table.as_view(), name="campaign"),
    path("log/", logs.CampaignLog.as_view(), name="campaign-log"),
    path("screen/", screen.Screen.as_view(), name="screen"),
    path("end-adventure/", adventures.EndAdventure.as_view(), name="end-adventure"),
    path("adventures/<number:number>/", adventures.Recap.as_view(), name="recap"),
    path("seats/", seats.Seats.as_view(), name="seats"),
    path("more/", settings.More.as_view(), name="more"),
    path("settings/", settings.Settings.as_view(), name="settings"),
    path("deleted/", entrance.Restore.as_view(), name="restore"),
    path("skills/", include("charforge.web.views.skill_list")),
    path("discord/", include("charforge.web.views.discord")),
]

# What a share link reaches too.
history_pages = [
    path("log/", logs.CharacterLog.as_view()),
    path("progress/", logs.Progress.as_view()),
    path("at/<token:entry>/", logs.SheetThen.as_view()),
]

character_pages: Routes = [
    path("", sheet.Sheet.as_view(), name="sheet"),
    path("rolled/", sheet.Reveal.as_view(), name="reveal"),
    path("improve/", sheet.Improve.as_view()),
    path("manage/", sheet.Manage.as_view()),
    *history_pages,
    path("", include("charforge.web.views.first_choices")),
]

urlpatterns = [
    path("characters/<token:character>/", include(character_pages)),
    path("campaigns/<token:campaign>/", include(campaign_pages)),
    path("", entrance.Home.as_view(), name="home"),
    path("join/<token:code>/", entrance.Invitation.as_view(), name="join"),
    path("key/<token:key>/", entrance.PersonalLink.as_view(), name="claim"),
    path("shared/<token:code>/", sheet.Sheet.as_view(), name="shared"),
    path("shared/<token:code>/", include(history_pages)),
    path("odds/", include("charforge.web.views.lab.urls")),
    path("", include("charforge.web.views.house_rules.urls")),
    path("", include("charforge.web.views.bring_in")),
    path("", include("charforge.web.views.printing")),
    path("", include("charforge.web.views.files")),
]
