<?xml version="1.0" encoding="utf-8"?>
<!-- build-apk adds the version and the API levels. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="app.touchmove">

    <!-- For online play alone. Android grants it without asking. -->
    <uses-permission android:name="android.permission.INTERNET" />
    <uses-feature android:name="android.hardware.touchscreen" android:required="true" />

    <!-- Without this, Android hides its text-to-speech engines from the app. -->
    <queries>
        <intent>
            <action android:name="android.intent.action.TTS_SERVICE" />
        </intent>
    </queries>

    <!-- The library is compressed in the APK, so Android has to extract it. -->
    <application
        android:allowBackup="true"
        android:appCategory="game"
        android:extractNativeLibs="true"
        android:fullBackupContent="@xml/backup"
        android:icon="@mipmap/icon"
        android:label="@string/name"
        android:theme="@style/Touchmove">

        <!-- singleTask, so that a file opens in the app that is running. -->
        <activity
            android:name=".MainActivity"
            android:configChanges="@integer/handled_changes"
            android:exported="false"
            android:launchMode="singleTask"
            android:resizeableActivity="true">
            <meta-data android:name="android.app.lib_name" android:value="touchmove" />
            <meta-data android:name="android.app.func_name" android:value="touchmove_on_create" />
        </activity>

        <!-- Launchers remember this name, so the activity's class can change without costing players their icon. -->
        <activity-alias
            android:name=".Launcher"
            android:exported="true"
            android:targetActivity=".MainActivity">
            <meta-data android:name="android.app.lib_name" android:value="touchmove" />
            <meta-data android:name="android.app.func_name" android:value="touchmove_on_create" />
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity-alias>

        <activity
            android:name=".Forwarder"
            android:excludeFromRecents="true"
            android:exported="true"
            android:taskAffinity=""
            android:theme="@android:style/Theme.NoDisplay">
            <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:scheme="content" />
                <data android:mimeType="application/vnd.chess-pgn" />
                <data android:mimeType="application/x-chess-pgn" />
                <data android:mimeType="application/pgn" />
                <data android:mimeType="text/x-chess-pgn" />
            </intent-filter>

            <!-- Any type, if the path ends in .pgn or .pdn. A pattern never backtracks, so each count of dots needs its own. -->
            <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:scheme="content" android:host="*" android:mimeType="*/*" />
                <data android:pathPattern=".*\\.pgn" />
                <data android:pathPattern=".*\\..*\\.pgn" />
                <data android:pathPattern=".*\\..*\\..*\\.pgn" />
                <data android:pathPattern=".*\\..*\\..*\\..*\\.pgn" />
                <data android:pathPattern=".*\\..*\\..*\\..*\\..*\\.pgn" />
                <data android:pathPattern=".*\\..*\\..*\\..*\\..*\\..*\\.pgn" />
                <data android:pathPattern=".*\\.PGN" />
                <data android:pathPattern=".*\\.pdn" />
                <data android:pathPattern=".*\\..*\\.pdn" />
                <data android:pathPattern=".*\\..*\\..*\\.pdn" />
                <data android:pathPattern=".*\\..*\\..*\\..*\\.pdn" />
            </intent-filter>

            <!-- A share shows no path to a filter, so this takes the types that PGN passes for. -->
            <intent-filter>
                <action android:name="android.intent.action.SEND" />
                <action android:name="android.intent.action.SEND_MULTIPLE" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:mimeType="application/vnd.chess-pgn" />
                <data android:mimeType="application/x-chess-pgn" />
                <data android:mimeType="application/pgn" />
                <data android:mimeType="text/x-chess-pgn" />
                <data android:mimeType="application/octet-stream" />
                <data android:mimeType="application/gzip" />
                <data android:mimeType="application/zip" />
                <data android:mimeType="application/zstd" />
                <data android:mimeType="text/plain" />
            </intent-filter>
        </activity>
    </application>
</manifest>
