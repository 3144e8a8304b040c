import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import charforge.campaigns.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=charforge.campaigns.tokens.new_id, max_length=16, unique=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("discarded", "Discarded"),
                            ("retired", "Retired"),
                            ("dead", "Dead"),
                        ],
                        default="active",
                        max_length=10,
                    ),
                ),
                ("hidden", models.BooleanField(default=False)),
                ("real_dice", models.BooleanField(default=False)),
                ("roll_returned", models.BooleanField(default=False)),
                ("share_code", models.CharField(max_length=32, null=True, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                ("notes", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("gold", models.PositiveIntegerField(default=0)),
                ("xp", models.PositiveIntegerField(default=0)),
                ("weeks", models.PositiveIntegerField(default=0)),
                ("hp", models.IntegerField()),
                ("max_hp", models.PositiveIntegerField()),
                ("armor_class", models.IntegerField()),
                ("advances_earned", models.PositiveIntegerField(default=0)),
                ("advances_spent", models.PositiveIntegerField(default=0)),
                ("fate_spent", models.PositiveIntegerField(default=0)),
                ("spell_failures", models.PositiveIntegerField(default=0)),
                ("barred_spells", models.JSONField(default=list)),
                ("checks_made", models.PositiveIntegerField(default=0)),
                ("checks_won", models.PositiveIntegerField(default=0)),
                ("checks_expected", models.FloatField(default=0)),
                ("improvements_made", models.PositiveIntegerField(default=0)),
                ("improvements_won", models.PositiveIntegerField(default=0)),
                ("improvements_expected", models.FloatField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=charforge.campaigns.tokens.new_id, max_length=16, unique=True
                    ),
                ),
                ("character_name", models.CharField(blank=True, max_length=80)),
                ("actor", models.CharField(max_length=80)),
                ("by_gm", models.BooleanField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("adventure", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("creation", "Creation"),
                            ("improvement", "Improvement"),
                            ("advance", "Advance"),
                            ("training", "Training"),
                            ("reward", "Reward"),
                            ("check", "Check"),
                            ("attack", "Attack"),
                            ("casting", "Spell"),
                            ("fate", "Fate"),
                            ("hit", "Marked hit"),
                            ("tick", "Tick"),
                            ("roll", "Free roll"),
                            ("adjustment", "Adjustment"),
                            ("gear", "Gear"),
                            ("rename", "Rename"),
                            ("status", "Status"),
                            ("move", "Move"),
                            ("undo", "Undo"),
                            ("call", "Party check"),
                            ("new-day", "New Day"),
                            ("adventure-end", "Adventure End"),
                            ("settings", "Settings"),
                        ],
                        max_length=16,
                    ),
                ),
                ("advancement", models.BooleanField()),
                ("secret", models.BooleanField(default=False)),
                ("source", models.CharField(max_length=6)),
                ("target", models.CharField(blank=True, max_length=90)),
                ("summary", models.TextField()),
                ("note", models.TextField(blank=True)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("rolls", models.JSONField(default=list)),
                ("detail", models.JSONField(default=dict)),
                (
                    "answers",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answered_by",
                        to="characters.entry",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="characters.character",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="characters.entry",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="call",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.entry",
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.TextField()),
                ("name", models.TextField()),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="characters.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=charforge.campaigns.tokens.new_id, max_length=16, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("quantity", models.PositiveIntegerField(default=1)),
                ("damage", models.TextField(blank=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=90)),
                ("kind", models.CharField(max_length=16)),
                ("advancement", models.BooleanField()),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="characters.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=90)),
                ("value", models.SmallIntegerField()),
                ("ticks", models.PositiveSmallIntegerField(default=0)),
                ("due", models.PositiveIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "id"], name="log_of_campaign"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "kind", "id"], name="campaign_log_by_kind"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["campaign", "adventure", "id"], name="campaign_log_by_adventure"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["character", "id"], name="log_of_character"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["character", "kind", "id"], name="log_by_kind"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["character", "adventure", "id"], name="log_by_adventure"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("advancement", True)),
                fields=["character", "id"],
                name="advancement_log",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("advancement", True)),
                fields=["campaign", "id"],
                name="party_advancement",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("hp__lte", models.F("max_hp"))), name="hp_within_maximum"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("advances_spent__lte", models.F("advances_earned"))),
                name="advances_were_earned",
            ),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["character", "field", "entry"], name="history_of_field"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["character", "key", "entry"], name="log_by_target"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(
                fields=["character", "key", "kind", "entry"], name="target_log_by_kind"
            ),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(
                condition=models.Q(("advancement", True)),
                fields=["character", "key", "entry"],
                name="target_advancement",
            ),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                fields=("character", "key"), name="one_score_a_target"
            ),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.CheckConstraint(
                condition=models.Q(("ticks__lte", 1)), name="one_tick_an_adventure"
            ),
        ),
    ]
